#include "tui/editor/calls/finder.h"

#include "tui/editor/dialog.h"

/* A breadcrumb is not worth a run while the user is still editing. */
#define REST_SECONDS 0.3

static bool same_call(const struct place *a, const struct place *b)
{
    return a->proc == b->proc && a->path == b->path && a->call == b->call;
}

void finder_wish(struct call_finder *finder, const struct workspace *workspace, struct wish wish)
{
    if (wish.kind == WISH_STEPS && finder->wish.kind == WISH_STEPS)
        wish.steps += finder->wish.steps;
    wish.place = workspace->place;
    wish.version = workspace->project.version;
    finder->wish = wish;
}

void finder_wish_table(struct call_finder *finder, const struct workspace *workspace,
                       struct call_search *search)
{
    finder_wish(finder, workspace, (struct wish){.kind = WISH_TABLE});
    call_search_free(finder->next_table);
    finder->next_table = search;
    if (finder->running)
        runner_cancel(&finder->runner);
}

void finder_start(struct call_finder *finder, struct call_search *search)
{
    finder->running = search;
    if (!finder->has_runner) {
        finder->has_runner = true;
        runner_open(&finder->runner, 1, finder->wake);
    }
    runner_start(&finder->runner, &search->build.task);
}

static void show_listed_call(struct workspace *workspace, const char *text UNUSED, const void *data)
{
    workspace->place.call = *(const uint32_t *)data;
    workspace->wants_values = true;
}

/* How wide an input's column is; 0 if all the calls have it the same. */
static int column_width(const struct call_search *search, size_t input)
{
    const struct listed_call *calls = search->listed.items;
    bool varies = search->listed.count == 1;
    int width = 0;
    for (size_t i = 0; i < search->listed.count; i++) {
        varies = varies || strcmp(calls[i].inputs[input], calls[0].inputs[input]) != 0;
        width = MAX(width, width_of(calls[i].inputs[input], strlen(calls[i].inputs[input])));
    }
    return varies ? width : 0;
}

static void show_table(struct workspace *workspace, const struct call_search *search)
{
    const size_t count = search->listed.count;
    if (count == 0) {
        workspace_say(workspace, TONE_PLAIN, "None of %s%zu calls is like that",
                      search->is_whole ? "the " : "the first ", search->log.calls.count);
        return;
    }
    struct popup *popup = popup_open(workspace, POPUP_MENU, "%s%zu of %zu%s calls",
                                     search->is_whole ? "" : "The first ", count,
                                     search->log.calls.count, search->log.is_full ? "+" : "");
    struct arena *arena = &popup->arena;
    const pin_decls *pins = &search->proc->decl->inputs;
    int *widths = ARENA_ARRAY(arena, int, pins->count + 1);
    for (size_t i = 0; i < pins->count; i++)
        widths[i] = column_width(search, i);
    const int digits = (int)strlen(arena_format(arena, "%u", ARRAY_LAST(&search->listed).number));
    for (const struct listed_call *call = search->listed.items; call < search->listed.items + count;
         call++) {
        const char *label = arena_format(arena, "%*u:", digits, call->number);
        const char *help = "";
        for (size_t i = 0; i < pins->count; i++) {
            const char *value = call->inputs[i];
            help = arena_format(arena, "%s%s = %s\n", help, pins->items[i].name.text, value);
            if (widths[i] > 0)
                label = arena_format(arena, "%s %s=%s%*s", label, pins->items[i].name.text, value,
                                     widths[i] - width_of(value, strlen(value)), "");
        }
        popup_add(popup,
                  (struct item){label, .help = help,
                                .data = arena_copy(arena, &call->number, sizeof call->number)});
    }
    popup->action = show_listed_call;
    popup_refresh(workspace);
}

static bool can_be_granted(const struct call_finder *finder, const struct workspace *workspace)
{
    return finder->wish.version == workspace->project.version &&
           same_call(&finder->wish.place, &workspace->place) && workspace->popup.kind == POPUP_NONE;
}

static void collect(struct call_finder *finder, struct workspace *workspace)
{
    if (!finder->running || !runner_collect(&finder->runner))
        return;
    struct call_search *search = finder->running;
    finder->running = NULL;
    const bool is_wanted = !search->build.task.cancelled;
    if (is_wanted && !search->log.keeps_inputs) {
        finder->found = search;
        finder->described = (struct place){0};
        return;
    }
    if (is_wanted && finder->wish.kind == WISH_TABLE && can_be_granted(finder, workspace)) {
        finder->wish.kind = WISH_NONE;
        text_set_length(&workspace->message, 0);
        show_table(workspace, search);
    }
    call_search_free(search);
}

static void say_why_not(struct workspace *workspace, const struct call_search *search,
                        const char *usual)
{
    if (search->is_whole)
        workspace_say(workspace, TONE_PLAIN, "%s", usual);
    else
        workspace_say(workspace, TONE_PLAIN, "Only the first %zu calls are known",
                      search->log.calls.count);
}

static void take_steps(struct call_finder *finder, struct workspace *workspace, int steps)
{
    const struct call_log *log = &finder->found->log;
    path_describe(log, workspace, &finder->deepest);
    while (steps < 0 && path_go_up(log, workspace))
        steps++;
    while (steps > 0 && path_go_down(log, workspace, finder->deepest))
        steps--;
    if (steps != 0 && !path_find(log, workspace))
        say_why_not(workspace, finder->found, "This call was not made");
    else if (steps != 0)
        workspace_say(workspace, TONE_PLAIN,
                      steps < 0 ? "This is the root" : "The path ends here; g enters a call");
}

static void grant(struct call_finder *finder, struct workspace *workspace)
{
    const struct call_search *search = finder->found;
    const struct wish *wish = &finder->wish;
    const uint32_t entered = wish->kind == WISH_ENTER ? path_call_at(&search->log, &wish->site) : 0;
    if (entered) {
        show_listed_call(workspace, NULL, &entered);
    } else if (wish->kind == WISH_ENTER) {
        say_why_not(workspace, search, "That call was not needed, so this is another");
    } else if (wish->kind == WISH_FAILURE) {
        path_show_failure(&search->log, workspace);
    } else if (wish->kind == WISH_STEPS) {
        take_steps(finder, workspace, wish->steps);
    } else {
        struct popup *popup = popup_open(workspace, POPUP_PAGE, "Logs and warnings");
        popup->words = arena_format(
            &popup->arena, "%s",
            search->notes.length > 0
                ? search->notes.bytes
                : "There are none. log(value, \"label\") gives its value, and leaves a line here.");
    }
}

static bool same_key(const struct log_key *a, const struct log_key *b)
{
    const struct camera *first = &a->viewpoint.shot.camera;
    const struct camera *second = &b->viewpoint.shot.camera;
    return a->edition == b->edition && a->time == b->time &&
           a->viewpoint.size[0] == b->viewpoint.size[0] &&
           a->viewpoint.size[1] == b->viewpoint.size[1] && vec3_equal(first->eye, second->eye) &&
           vec3_equal(first->target, second->target);
}

/* The breadcrumb stays meanwhile, as the best guess. */
static void forget(struct call_finder *finder)
{
    if (finder->running && !finder->running->log.keeps_inputs)
        runner_cancel(&finder->runner);
    call_search_free(finder->found);
    finder->found = NULL;
    finder->deepest = 0;
}

double finder_advance(struct call_finder *finder, struct workspace *workspace, struct log_key key,
                      double now)
{
    if (!same_key(&key, &finder->key)) {
        finder->key = key;
        finder->changed_at = now;
        forget(finder);
    }
    collect(finder, workspace);
    if (finder->next_table && !finder->running) {
        finder_start(finder, finder->next_table);
        finder->next_table = NULL;
    }
    if (!can_be_granted(finder, workspace) && workspace->popup.kind == POPUP_NONE)
        finder->wish.kind = WISH_NONE;
    const bool is_wished = finder->wish.kind != WISH_NONE && finder->wish.kind != WISH_TABLE;
    if (finder->found && is_wished && can_be_granted(finder, workspace)) {
        grant(finder, workspace);
        finder->wish.kind = WISH_NONE;
    }
    if (!same_call(&finder->described, &workspace->place)) {
        finder->described = workspace->place;
        path_describe(finder->found ? &finder->found->log : &(struct call_log){0}, workspace,
                      &finder->deepest);
    }
    const struct proc *proc = workspace->outline.proc;
    if (finder->found || finder->running || !proc || (!is_wished && proc->callers.count == 0))
        return INFINITY;
    return is_wished ? now : finder->changed_at + REST_SECONDS;
}

void finder_close(struct call_finder *finder)
{
    if (finder->has_runner)
        runner_close(&finder->runner);
    call_search_free(finder->running);
    call_search_free(finder->next_table);
    call_search_free(finder->found);
}
