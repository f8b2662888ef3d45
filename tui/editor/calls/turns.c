#include "tui/editor/calls/turns.h"

typedef ARRAY(const struct clause *) clause_list;

static bool holds(struct span span, uint32_t offset)
{
    return offset >= span.begin && offset < span.end;
}

static const struct row *row_at(const struct proc *proc, uint32_t offset)
{
    for (size_t i = 0; i < proc->decl->rows.count; i++)
        if (holds(proc->decl->rows.items[i].at, offset))
            return &proc->decl->rows.items[i];
    return NULL;
}

/* What a carried value starts as is outside its loop. */
static bool is_in_a_start(const struct clause *loop, uint32_t offset)
{
    for (const struct clause *let = loop; (let = next_carrying_clause(let));)
        if (holds(let->start->at, offset))
            return true;
    return false;
}

/* Those that bind a name there, in order. */
static clause_list clauses_around(struct arena *arena, const struct row *row, uint32_t offset)
{
    expr_uses inside = {0};
    query_inside(arena, (struct expr_use){.expr = row ? row->value : NULL}, &inside);
    clause_list found = {0};
    for (size_t i = 0; i < inside.count; i++) {
        const struct expr *expr = inside.items[i].expr;
        if (expr->kind != EXPR_COMPREHENSION || !holds(expr->at, offset))
            continue;
        const bool is_in_item = holds(expr->operands.items[0].value->at, offset);
        for (const struct clause *clause = expr->clauses; clause; clause = clause->next) {
            if (clause->kind == CLAUSE_FOR && is_in_a_start(clause, offset))
                break;
            if (clause->kind != CLAUSE_IF && (is_in_item || offset >= clause->value->at.end))
                ARRAY_PUSH(arena, &found, clause);
        }
    }
    return found;
}

loop_list loops_around(struct arena *arena, const struct proc *proc, uint32_t offset)
{
    const struct row *row = row_at(proc, offset);
    const clause_list clauses = clauses_around(arena, row, offset);
    loop_list loops = {0};
    for (size_t i = 0; i < clauses.count; i++)
        if (clauses.items[i]->kind == CLAUSE_FOR)
            ARRAY_PUSH(arena, &loops, (struct loop){clauses.items[i], row});
    return loops;
}

static const struct clause *innermost_loop(const struct line *line)
{
    if (line->clause && line->clause->kind == CLAUSE_FOR)
        return line->clause;
    if (line->unfolded && line->expr->kind == EXPR_COMPREHENSION)
        return line->expr->clauses;
    for (; line->above; line = line->above) {
        const struct expr *outer = line->above->expr;
        const struct clause *last = NULL;
        const struct clause *clause = outer->kind == EXPR_COMPREHENSION ? outer->clauses : NULL;
        for (; clause && clause != line->clause; clause = clause->next)
            last = clause->kind == CLAUSE_FOR ? clause : last;
        if (last)
            return last;
    }
    return NULL;
}

const struct line *loop_line_of(const struct outline *outline, const struct line *line)
{
    const struct clause *clause = line && line->row ? innermost_loop(line) : NULL;
    for (size_t i = 0; clause && i < outline->lines.count; i++)
        if (outline->lines.items[i]->clause == clause)
            return outline->lines.items[i];
    return NULL;
}

/* It goes by names, so that it outlasts edits. */
static const char *key_of(struct arena *arena, const struct proc *proc, struct loop loop)
{
    return arena_format(arena, "%s %s %s", proc->decl->name.text, loop.row->names.items[0].text,
                        loop.clause->name.text);
}

static uint32_t *find_turn(const struct turns *turns, const struct proc *proc, struct loop loop)
{
    struct arena scratch = {0};
    uint32_t *turn = map_get(&turns->by_loop, key_of(&scratch, proc, loop));
    arena_free(&scratch);
    return turn;
}

uint32_t turn_of(const struct turns *turns, const struct proc *proc, struct loop loop)
{
    const uint32_t *turn = find_turn(turns, proc, loop);
    return turn ? *turn : 0;
}

void turn_set(struct turns *turns, const struct proc *proc, struct loop loop, uint32_t turn)
{
    uint32_t *known = find_turn(turns, proc, loop);
    if (known)
        *known = turn;
    else
        map_put(&turns->arena, &turns->by_loop, key_of(&turns->arena, proc, loop),
                arena_copy(&turns->arena, &turn, sizeof turn));
}

/* A loop's clauses again, in which the carried values change only in the turns before `index`, and
 * no filter drops a turn. */
static const char *turns_before(struct edit *edit, const struct clause *loop, const char *list,
                                const char *index)
{
    struct arena *arena = &edit->arena;
    const char *text = arena_format(arena, "for %s, __at in %s let __due = __at < %s",
                                    loop->name.text, list, index);
    if (loop->index.text)
        text = arena_format(arena, "%s let %s = __at", text, loop->index.text);
    for (const struct clause *clause = loop; next_carrying_clause(clause);) {
        clause = clause->next;
        const char *name = clause->name.text;
        const char *value = edit_text(edit, clause->value->at);
        if (clause->start)
            text = arena_format(arena, "%s let %s = (%s) then if __due then (%s) else %s", text,
                                name, edit_text(edit, clause->start->at), value, name);
        else if (clause->kind == CLAUSE_LET)
            text = arena_format(arena, "%s let %s = (%s)", text, name, value);
        else
            text = arena_format(arena, "%s let __due = __due and (%s)", text, value);
    }
    return text;
}

/* Clauses that bind the same names once. A list that is too short gives its first item. */
static const char *one_turn(struct edit *edit, const struct turns *turns, const struct proc *proc,
                            const struct row *row, clause_list clauses)
{
    struct arena *arena = &edit->arena;
    const char *text = "for __once in [0]";
    for (size_t i = 0; i < clauses.count; i++) {
        const struct clause *clause = clauses.items[i];
        const char *value = edit_text(edit, clause->value->at);
        if (clause->kind == CLAUSE_LET) {
            text = arena_format(arena, "%s let %s = (%s)", text, clause->name.text, value);
            continue;
        }
        const uint32_t turn = turn_of(turns, proc, (struct loop){clause, row});
        const char *list = arena_format(arena, "__list%zu", i);
        const char *index =
            arena_format(arena, "(if %u < count(%s) then %u else 0)", turn, list, turn);
        const char *carried = "";
        text = arena_format(arena, "%s let %s = (%s)", text, list, value);
        for (const struct clause *let = clause; (let = next_carrying_clause(let));) {
            const char *name = let->name.text;
            text = arena_format(arena, "%s let __was_%s = [%s %s][%s]", text, name, name,
                                turns_before(edit, clause, list, index), index);
            carried = arena_format(arena, "%s let %s = __was_%s", carried, name, name);
        }
        text = arena_format(arena, "%s for %s in [%s[%s]]%s", text, clause->name.text, list, index,
                            carried);
        if (clause->index.text)
            text = arena_format(arena, "%s let %s = %s", text, clause->index.text, index);
    }
    return text;
}

static void add_row(struct edit *edit, const struct proc *proc, struct map *keys, const char *key,
                    const char *value, const char *clauses)
{
    struct arena *arena = &edit->arena;
    const char *name = arena_format(arena, "__turn%zu", keys->count);
    edit_insert_rows(edit, proc->decl, proc->decl->rows.count,
                     arena_format(arena, "%s = [(%s) %s][0]", name, value, clauses));
    map_put(arena, keys, line_key(arena, LINE_ROW, name), arena_format(arena, "%s", key));
}

void turns_add_rows(const struct turns *turns, const struct outline *outline, struct edit *edit,
                    struct map *keys)
{
    struct arena *arena = &edit->arena;
    const struct proc *proc = outline->proc;
    for (size_t i = 0; i < outline->lines.count && !proc->broken; i++) {
        const struct line *line = outline->lines.items[i];
        const bool is_for = line->clause && line->clause->kind == CLAUSE_FOR;
        if (line->kind != LINE_PIN || !line->row || !line->node || (!line->node->loop && !is_for))
            continue;
        clause_list clauses = clauses_around(arena, line->row, line->at.begin);
        const char *around = one_turn(edit, turns, proc, line->row, clauses);
        const char *value = edit_text(edit, line->at);
        if (line->node->loop)
            add_row(edit, proc, keys, line->key, value, around);
        if (!is_for)
            continue;
        add_row(edit, proc, keys, arena_format(arena, "%s" TURN_COUNT, line->key),
                arena_format(arena, "count(%s)", value), around);
        ARRAY_PUSH(arena, &clauses, line->clause);
        if (query_is_name(line->clause->name.text))
            add_row(edit, proc, keys, arena_format(arena, "%s" TURN_ITEM, line->key),
                    line->clause->name.text, one_turn(edit, turns, proc, line->row, clauses));
    }
}
