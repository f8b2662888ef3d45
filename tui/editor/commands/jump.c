/* Going to something by its name, along a wire, or to an error. */
#include "tui/editor/commands/commands.h"

static void jump(struct editor *editor, const char *text UNUSED, const void *data)
{
    editor_reveal(editor, *(const struct span *)data, 0);
    if (editor->focus == PANE_PROCS)
        editor->focus = PANE_GRAPH;
}

static struct popup *open_places(struct editor *editor, const char *title)
{
    struct popup *popup = popup_open(editor, POPUP_MENU, "%s", title);
    popup->action = jump;
    return popup;
}

static void add_place(struct popup *popup, const char *label, const char *detail, struct span at)
{
    const struct span line = span_position(at).whole_line;
    popup_add(popup,
              (struct item){label, detail, .data = arena_copy(&popup->arena, &at, sizeof at)})
        ->help = arena_format(&popup->arena, "%.*s", (int)MIN(span_length(line), 400),
                              span_text(line) + strspn(span_text(line), " \t"));
}

/* With just one there is nothing to choose. */
static void offer_places(struct editor *editor, const char *if_none)
{
    const size_t count = editor->popup.items.count;
    popup_refresh(editor);
    if (count == 1) {
        popup_key(editor, KEY_RETURN);
    } else if (count == 0) {
        popup_close(editor);
        editor_say(editor, TONE_PLAIN, "%s", if_none);
    }
}

static void go_to_place(struct editor *editor, const char *text UNUSED, const void *data)
{
    editor_visit(editor, *(const struct place *)data);
    if (editor->focus == PANE_PROCS || !editor->enlarged)
        editor->focus = PANE_GRAPH;
}

static void add_name(struct editor *editor, const struct proc *proc, enum line_kind kind,
                     const char *name)
{
    struct popup *popup = &editor->popup;
    const bool is_open = proc == editor->outline.proc;
    struct place place = editor_place_of(editor, proc, line_key(&popup->arena, kind, name));
    place.call = is_open ? editor->place.call : 1;
    popup_add(popup,
              (struct item){name, is_open ? (kind == LINE_INPUT ? "input" : "row") : place.proc,
                            .data = arena_copy(&popup->arena, &place, sizeof place),
                            .rank = is_open ? 0 : 2});
}

COMMAND(search)
{
    popup_open(editor, POPUP_MENU, "Find an input or a row")->action = go_to_place;
    for (size_t p = 0; p < editor->procs.count; p++) {
        const struct proc *proc = editor->procs.items[p].proc;
        if (editor->procs.items[p].program != editor_viewed(editor))
            continue;
        for (size_t i = 0; i < proc->nodes.count; i++) {
            const struct node *node = proc->nodes.items[i];
            if (node->name && !node->loop)
                add_name(editor, proc, node->kind == NODE_INPUT ? LINE_INPUT : LINE_ROW,
                         node->name);
        }
    }
    popup_refresh(editor);
}

COMMAND(find_proc)
{
    struct popup *popup = popup_open(editor, POPUP_MENU, "Open a procedure");
    popup->action = go_to_place;
    for (size_t i = 0; i < editor->procs.count; i++) {
        const struct listed_proc *listed = &editor->procs.items[i];
        const struct place place = editor_place_of(editor, listed->proc, "");
        const struct entry entry = entry_of_proc(&popup->arena, listed->proc, NULL);
        popup_add(popup,
                  (struct item){entry.name, entry.origin, entry_describe(&popup->arena, &entry),
                                .data = arena_copy(&popup->arena, &place, sizeof place),
                                .rank = listed->program == editor->program ? 0 : 2});
    }
    popup_refresh(editor);
}

static void add_source(struct popup *popup, struct map *seen, const char *label, const char *detail,
                       struct span at)
{
    if (!map_get(seen, label))
        add_place(popup, label, detail, at);
    map_put(&popup->arena, seen, label, popup);
}

COMMAND(follow)
{
    const struct line *line = editor_line(editor);
    struct popup *popup = open_places(editor, "Follow");
    struct map seen = {0};
    expr_uses inside = {0};
    query_inside(&popup->arena, (struct expr_use){.expr = line->left_out ? NULL : line->expr},
                 &inside);
    for (size_t i = 0; i < inside.count; i++) {
        const struct expr *expr = inside.items[i].expr;
        if (expr->call && expr->call->proc)
            add_source(popup, &seen, arena_format(&popup->arena, "%s()", expr->name.text),
                       "procedure", expr->call->pins->name.at);
        else if (query_is_wire(expr))
            add_source(popup, &seen, expr->name.text, "wire", expr->node->operands[0]->at);
    }
    const struct node *row =
        line->kind == LINE_OUTPUT ? query_named(editor->outline.proc, line->pin->row.text) : NULL;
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
    add_uses(popup, query_calls_of(&popup->arena, editor_viewed(editor), editor->outline.proc));
    offer_places(editor, "Nothing in this file calls this procedure");
}

COMMAND(users)
{
    const struct line *line = line_top(editor_line(editor));
    const struct proc *proc = editor->outline.proc;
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
    editor_go(editor, ARRAY_POP(&editor->trail));
}

COMMAND(next_error)
{
    const struct line *line = editor_line(editor);
    const struct diagnostic *fault;
    size_t next = 0;
    for (size_t i = 0; line && (fault = editor_fault(editor, i)); i++)
        if (diagnostic_is_in(fault, line->at))
            next = i + 1;
    fault = editor_fault(editor, next) ? editor_fault(editor, next) : editor_fault(editor, 0);
    if (fault->at.source)
        editor_reveal(editor, fault->at, 0);
    editor->focus = PANE_GRAPH;
    editor_say(editor, TONE_ERROR, "%s", fault->message);
}
