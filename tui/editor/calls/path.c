#include "tui/editor/calls/path.h"

enum { MOST_CRUMBS = 24 };

static const struct logged_call *call_at(const struct call_log *log, uint32_t place)
{
    return &log->calls.items[place - 1];
}

static bool is_of(const struct logged_call *call, const struct place *place)
{
    return call->number == place->call && strcmp(call->proc->decl->name.text, place->proc) == 0 &&
           strcmp(call->proc->decl->at.source->path, place->path) == 0;
}

static uint32_t find(const struct call_log *log, const struct place *place)
{
    for (size_t i = 0; place->proc && i < log->calls.count; i++)
        if (is_of(&log->calls.items[i], place))
            return (uint32_t)i + 1;
    return 0;
}

uint32_t path_find(const struct call_log *log, const struct workspace *workspace)
{
    return find(log, &workspace->place);
}

/* The call that `outer` made on the way to `inner`; 0 if it is not on the way. */
static uint32_t next_towards(const struct call_log *log, uint32_t outer, uint32_t inner)
{
    while (inner > outer && call_at(log, inner)->caller != outer)
        inner = call_at(log, inner)->caller;
    return outer > 0 && inner > outer ? inner : 0;
}

/* Puts the call in front, after the turns of the loops around it. */
static void add_crumb(struct text *out, const struct call_log *log, const struct logged_call *call,
                      bool has_name)
{
    struct text crumb = {0};
    for (uint32_t i = call->turn_count; i-- > 0;)
        text_format(&crumb, "[%u]", log->turns.items[call->first_turn + i].index);
    text_format(&crumb, "%s%s", call->caller ? " › " : "",
                has_name ? call->proc->decl->name.text : "");
    text_splice(out, 0, 0, crumb.bytes, crumb.length);
    text_free(&crumb);
}

void path_describe(const struct call_log *log, struct workspace *workspace, uint32_t *deepest)
{
    const uint32_t here = path_find(log, workspace);
    if (!next_towards(log, here, *deepest))
        *deepest = here;
    text_set_length(&workspace->path_above, 0);
    text_set_length(&workspace->path_below, 0);
    uint32_t place = here;
    for (int count = 0; place && count < MOST_CRUMBS; count++, place = call_at(log, place)->caller)
        add_crumb(&workspace->path_above, log, call_at(log, place), place != here);
    if (next_towards(log, here, *deepest))
        add_crumb(&workspace->path_below, log, call_at(log, next_towards(log, here, *deepest)),
                  true);
}

static void take_turns(const struct call_log *log, struct workspace *workspace,
                       const struct logged_call *call)
{
    const struct proc *proc = workspace->outline.proc;
    struct arena arena = {0};
    const loop_list loops = loops_around(&arena, proc, call->site->at.begin);
    for (size_t i = 0; i < loops.count; i++)
        for (uint32_t k = call->first_turn; k < call->first_turn + call->turn_count; k++)
            if (log->turns.items[k].list_at == loops.items[i].clause->value->at.begin)
                turn_set(&workspace->turns, proc, loops.items[i], log->turns.items[k].index);
    arena_free(&arena);
}

static void go_to_site(const struct call_log *log, struct workspace *workspace,
                       const struct logged_call *call)
{
    workspace_reveal(workspace, call->site->at, call_at(log, call->caller)->number);
    if (workspace->outline.proc)
        take_turns(log, workspace, call);
}

bool path_go_up(const struct call_log *log, struct workspace *workspace)
{
    const uint32_t here = path_find(log, workspace);
    if (!here || !call_at(log, here)->caller)
        return false;
    go_to_site(log, workspace, call_at(log, here));
    return true;
}

bool path_go_down(const struct call_log *log, struct workspace *workspace, uint32_t deepest)
{
    const uint32_t next = next_towards(log, path_find(log, workspace), deepest);
    if (!next)
        return false;
    const uint32_t after = next_towards(log, next, deepest);
    if (after)
        go_to_site(log, workspace, call_at(log, after));
    else
        workspace_reveal(workspace, call_at(log, next)->proc->decl->name.at,
                         call_at(log, next)->number);
    return true;
}

void path_show_failure(const struct call_log *log, struct workspace *workspace)
{
    const struct logged_call *failure = &log->failure;
    if (!failure->site || !failure->caller || !workspace->outline.proc)
        return;
    struct place place = workspace->place;
    place.call = call_at(log, failure->caller)->number;
    if (!is_of(call_at(log, failure->caller), &place))
        return;
    workspace->place = place;
    take_turns(log, workspace, failure);
    workspace->wants_values = true;
}

struct call_site path_site_of(const struct workspace *workspace, const struct expr *call)
{
    const struct proc *proc = workspace->outline.proc;
    struct call_site site = {workspace->place, call->at.begin, .name_end = call->name.at.end};
    struct arena arena = {0};
    const loop_list loops = loops_around(&arena, proc, call->at.begin);
    for (size_t i = 0; i < MIN(loops.count, COUNT_OF(site.turns)); i++)
        site.turns[site.turn_count++] =
            (struct logged_turn){loops.items[i].clause->value->at.begin,
                                 turn_of(&workspace->turns, proc, loops.items[i])};
    arena_free(&arena);
    return site;
}

static bool is_in_turns(const struct call_log *log, const struct logged_call *call,
                        const struct call_site *site)
{
    for (uint32_t i = call->first_turn; i < call->first_turn + call->turn_count; i++)
        for (size_t k = 0; k < site->turn_count; k++)
            if (log->turns.items[i].list_at == site->turns[k].list_at &&
                log->turns.items[i].index != site->turns[k].index)
                return false;
    return true;
}

/* If that turn made none, the first that did will do. */
uint32_t path_call_at(const struct call_log *log, const struct call_site *site)
{
    const uint32_t caller = find(log, &site->caller);
    uint32_t first = 0;
    for (size_t i = caller; caller && i < log->calls.count; i++) {
        const struct logged_call *call = &log->calls.items[i];
        const struct span at = call->site->at;
        if (call->caller != caller || at.begin < site->begin || at.begin >= site->name_end ||
            strcmp(at.source->path, site->caller.path) != 0)
            continue;
        if (is_in_turns(log, call, site))
            return call->number;
        first = first ? first : call->number;
    }
    return first;
}
