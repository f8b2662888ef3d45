/* Going to something by its name, along a wire, or to an error. */
#include "tui/editor/commands/commands.h"

struct destination_in_text {
    struct span at;
    const struct expr *call; /* that is entered by going there, or NULL */
};

static void jump(struct workspace *workspace, const char *text UNUSED, const void *data)
{
    struct editor *editor = editor_of(workspace);
    const struct destination_in_text *to = data;
    struct wish wish = {.kind = to->call ? WISH_ENTER : WISH_NONE};
    if (to->call)
        wish.site = path_site_of(workspace, to->call);
    workspace_reveal(workspace, to->at, 0);
    finder_wish(&editor->finder, workspace, wish);
    if (editor->window.focus == PANE_PROCS)
        editor->window.focus = PANE_GRAPH;
}

static struct popup *open_places(struct editor *editor, const char *title)
{
    struct popup *popup = popup_open(&editor->workspace, POPUP_MENU, "%s", title);
    popup->action = jump;
    return popup;
}

static struct destination_in_text *add_place(struct popup *popup, const char *label,
                                             const char *detail, struct span at)
{
    struct destination_in_text *to = ARENA_NEW(&popup->arena, struct destination_in_text);
    to->at = at;
    const struct span line = span_position(at).whole_line;
    popup_add(popup, (struct item){label, detail, .data = to})->help =
        arena_format(&popup->arena, "%.*s", (int)MIN(span_length(line), 400),
                     span_text(line) + strspn(span_text(line), " \t"));
    return to;
}

/* With just one there is nothing to choose. */
static void offer_places(struct editor *editor, const char *if_none)
{
    struct workspace *workspace = &editor->workspace;
    const size_t count = workspace->popup.items.count;
    popup_refresh(workspace);
    if (count == 1) {
        popup_key(workspace, KEY_RETURN);
    } else if (count == 0) {
        popup_close(workspace);
        workspace_say(workspace, TONE_PLAIN, "%s", if_none);
    }
}

static void go_to_place(struct workspace *workspace, const char *text UNUSED, const void *data)
{
    struct editor *editor = editor_of(workspace);
    workspace_visit(workspace, *(const struct place *)data);
    if (editor->window.focus == PANE_PROCS || !editor->window.enlarged)
        editor->window.focus = PANE_GRAPH;
}

static void add_name(struct editor *editor, const struct proc *proc, enum line_kind kind,
                     const char *name)
{
    struct workspace *workspace = &editor->workspace;
    struct popup *popup = &workspace->popup;
    const bool is_open = proc == workspace->outline.proc;
    struct place place = workspace_place_of(workspace, proc, line_key(&popup->arena, kind, name));
    place.call = is_open ? workspace->place.call : 1;
    popup_add(popup,
              (struct item){name, is_open ? (kind == LINE_INPUT ? "input" : "row") : place.proc,
                            .data = arena_copy(&popup->arena, &place, sizeof place),
                            .rank = is_open ? 0 : 2});
}

COMMAND(search)
{
    struct workspace *workspace = &editor->workspace;
    popup_open(workspace, POPUP_MENU, "Find an input or a row")->action = go_to_place;
    for (size_t p = 0; p < workspace->project.procs.count; p++) {
        const struct proc *proc = workspace->project.procs.items[p].proc;
        if (workspace->project.procs.items[p].program != workspace_viewed(workspace))
            continue;
        for (size_t i = 0; i < proc->nodes.count; i++) {
            const struct node *node = proc->nodes.items[i];
            if (node->name && !node->loop)
                add_name(editor, proc, node->kind == NODE_INPUT ? LINE_INPUT : LINE_ROW,
                         node->name);
        }
    }
    popup_refresh(workspace);
}

COMMAND(find_proc)
{
    struct workspace *workspace = &editor->workspace;
    struct popup *popup = popup_open(workspace, POPUP_MENU, "Open a procedure");
    popup->action = go_to_place;
    for (size_t i = 0; i < workspace->project.procs.count; i++) {
        const struct listed_proc *listed = &workspace->project.procs.items[i];
        const struct place place = workspace_place_of(workspace, listed->proc, "");
        const struct entry entry = entry_of_proc(&popup->arena, listed->proc, NULL);
        popup_add(popup,
                  (struct item){entry.name, entry.origin, entry_describe(&popup->arena, &entry),
                                .data = arena_copy(&popup->arena, &place, sizeof place),
                                .rank = listed->program == workspace->project.program ? 0 : 2});
    }
    popup_refresh(workspace);
}

static void add_source(struct popup *popup, struct map *seen, const char *label, const char *detail,
                       struct span at)
{
    if (!map_get(seen, label))
        add_place(popup, label, detail, at);
    map_put(&popup->arena, seen, label, popup);
}

/* Further calls of one procedure go by their text. */
static void add_call(struct popup *popup, struct map *seen, const struct expr *call)
{
    const char *label = arena_format(&popup->arena, "%s()", call->name.text);
    if (map_get(seen, label))
        label = arena_string(&popup->arena, span_text(call->at), MIN(span_length(call->at), 200));
    map_put(&popup->arena, seen, label, popup);
    add_place(popup, label, "procedure", call->call->pins->name.at)->call = call;
}

COMMAND(follow)
{
    const struct line *line = workspace_line(&editor->workspace);
    struct popup *popup = open_places(editor, "Follow");
    struct map seen = {0};
    expr_uses inside = {0};
    query_inside(&popup->arena, (struct expr_use){.expr = line->left_out ? NULL : line->expr},
                 &inside);
    for (size_t i = 0; i < inside.count; i++) {
        const struct expr *expr = inside.items[i].expr;
        if (expr->call && expr->call->proc)
            add_call(popup, &seen, expr);
        else if (query_is_wire(expr))
            add_source(popup, &seen, expr->name.text, "wire", expr->node->operands[0]->at);
    }
    const struct node *row = line->kind == LINE_OUTPUT
                                 ? query_named(editor->workspace.outline.proc, line->pin->row.text)
                                 : NULL;
    if (row)
        add_place(popup, row->name, "wire", row->at);
    offer_places(editor, "Nothing is wired to this, and it calls no procedure");
}

static void add_uses(struct popup *popup, expr_uses uses)
{
    for (const struct expr_use *use = uses.items; use < uses.items + uses.count; use++)
        add_place(popup,
                  use->row && use->row->names.count ? use->row->names.items[0].text : "a default",
                  use->proc->decl->name.text, use->expr->at);
}

COMMAND(callers)
{
    struct popup *popup = open_places(editor, "Called by");
    add_uses(popup, query_calls_of(&popup->arena, workspace_viewed(&editor->workspace),
                                   editor->workspace.outline.proc));
    offer_places(editor, "Nothing in this project calls this procedure");
}

COMMAND(users)
{
    const struct line *line = line_top(workspace_line(&editor->workspace));
    const struct proc *proc = editor->workspace.outline.proc;
    if (line->kind == LINE_OUTPUT) {
        command_callers(editor, 0);
        return;
    }
    struct popup *popup = open_places(editor, "Used by");
    add_uses(popup, query_wires_from(&popup->arena, proc, line->label));
    for (size_t i = 0; i < proc->decl->outputs.count; i++) {
        const struct pin_decl *output = &proc->decl->outputs.items[i];
        if (strcmp(output->row.text, line->label) == 0)
            add_place(popup, output->name.text, "output", output->at);
    }
    offer_places(editor, "Nothing uses this");
}

COMMAND(back)
{
    workspace_go(&editor->workspace, ARRAY_POP(&editor->workspace.trail));
}

COMMAND(next_error)
{
    struct workspace *workspace = &editor->workspace;
    const struct line *line = workspace_line(workspace);
    const struct diagnostic *fault;
    size_t next = 0;
    for (size_t i = 0; line && (fault = workspace_fault(workspace, i)); i++)
        if (diagnostic_is_in(fault, line->at))
            next = i + 1;
    fault = workspace_fault(workspace, next) ? workspace_fault(workspace, next)
                                             : workspace_fault(workspace, 0);
    if (fault->at.source)
        workspace_reveal(workspace, fault->at, 0);
    editor->window.focus = PANE_GRAPH;
    workspace_say(workspace, TONE_ERROR, "%s", fault->message);
    workspace->tells_of_fault = true;
    if (workspace->builds->latest && fault == &workspace->builds->latest->failure)
        finder_wish(&editor->finder, workspace, (struct wish){.kind = WISH_FAILURE});
}
