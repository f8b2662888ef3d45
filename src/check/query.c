#include "src/check/query.h"

void query_inside(struct arena *arena, struct expr_use whole, expr_uses *found)
{
    if (!whole.expr)
        return;
    size_t next = found->count;
    ARRAY_PUSH(arena, found, whole);
    for (; next < found->count; next++) {
        const struct expr *expr = found->items[next].expr;
        for (size_t i = 0; i < expr->operands.count; i++)
            ARRAY_PUSH(
                arena, found,
                (struct expr_use){expr->operands.items[i].value, expr, whole.row, whole.proc});
        const struct clause *clause = expr->kind == EXPR_COMPREHENSION ? expr->clauses : NULL;
        for (; clause; clause = clause->next) {
            if (clause->start)
                ARRAY_PUSH(arena, found,
                           (struct expr_use){clause->start, expr, whole.row, whole.proc});
            ARRAY_PUSH(arena, found, (struct expr_use){clause->value, expr, whole.row, whole.proc});
        }
    }
}

expr_uses query_exprs(struct arena *arena, const struct proc *proc)
{
    expr_uses found = {0};
    for (size_t i = 0; i < proc->decl->inputs.count; i++) {
        const struct pin_decl *input = &proc->decl->inputs.items[i];
        const struct expr *const parts[] = {input->fallback, input->low, input->high};
        for (size_t part = 0; part < COUNT_OF(parts); part++)
            query_inside(arena, (struct expr_use){parts[part], .proc = proc}, &found);
    }
    for (size_t i = 0; i < proc->decl->rows.count; i++) {
        const struct row *row = &proc->decl->rows.items[i];
        query_inside(arena, (struct expr_use){row->value, NULL, row, proc}, &found);
    }
    return found;
}

bool query_is_wire(const struct expr *expr)
{
    if (expr->kind != EXPR_NAME || !expr->node || expr->node->kind != NODE_VIEW)
        return false;
    return !expr->node->operands[0]->loop;
}

expr_uses query_wires_from(struct arena *arena, const struct proc *proc, const char *name)
{
    expr_uses found = query_exprs(arena, proc);
    size_t kept = 0;
    for (size_t i = 0; i < found.count; i++)
        if (query_is_wire(found.items[i].expr) && strcmp(found.items[i].expr->name.text, name) == 0)
            found.items[kept++] = found.items[i];
    found.count = kept;
    return found;
}

expr_uses query_calls_of(struct arena *arena, const struct program *program,
                         const struct proc *callee)
{
    expr_uses calls = {0};
    for (size_t p = 0; p < program->procs.count; p++) {
        const struct proc *proc = program->procs.items[p];
        if (proc->role != PROC_WRITTEN)
            continue;
        const expr_uses all = query_exprs(arena, proc);
        for (size_t i = 0; i < all.count; i++)
            if (all.items[i].expr->call && all.items[i].expr->call->proc == callee)
                ARRAY_PUSH(arena, &calls, all.items[i]);
    }
    return calls;
}

struct node *query_named(const struct proc *proc, const char *name)
{
    for (size_t i = 0; i < proc->nodes.count; i++) {
        struct node *node = proc->nodes.items[i];
        if (node->name && !node->loop && strcmp(node->name, name) == 0)
            return node;
    }
    return NULL;
}

struct proc *query_proc_at(const struct program *program, const char *path, uint32_t offset)
{
    for (size_t i = 0; i < program->procs.count; i++) {
        struct proc *proc = program->procs.items[i];
        const struct span at = proc->decl->at;
        if (proc->role == PROC_WRITTEN && offset >= at.begin && offset < at.end &&
            strcmp(at.source->path, path) == 0)
            return proc;
    }
    return NULL;
}

struct proc *query_proc_named(const struct program *program, const char *path, const char *name)
{
    for (size_t i = 0; i < program->modules.count; i++)
        if (strcmp(program->modules.items[i]->document->source.path, path) == 0)
            return map_get(&program->modules.items[i]->procs, name);
    return NULL;
}

bool query_reaches(struct arena *arena, const struct program *program, const struct proc *caller,
                   const struct proc *callee)
{
    bool *seen = ARENA_ARRAY(arena, bool, program->procs.count);
    ARRAY(const struct proc *) pending = {0};
    ARRAY_PUSH(arena, &pending, callee);
    while (pending.count > 0 && !seen[caller->id]) {
        const struct proc *proc = ARRAY_POP(&pending)->owner;
        for (size_t i = 0; !seen[proc->id] && i < proc->callers.count; i++)
            ARRAY_PUSH(arena, &pending, proc->callers.items[i]);
        seen[proc->id] = true;
    }
    return seen[caller->id];
}

/* It goes by the text, since a node that was folded into a constant has lost its wires. */
bool *query_dependants(struct arena *arena, const struct proc *proc, const struct row *row)
{
    const struct row *rows = proc->decl->rows.items;
    size_t *first_name = ARENA_ARRAY(arena, size_t, proc->decl->rows.count + 1);
    for (size_t i = 0; i < proc->decl->rows.count; i++)
        first_name[i + 1] = first_name[i] + rows[i].names.count;
    ARRAY(const struct row *) *readers = arena_zeroed(arena, proc->nodes.count, sizeof *readers);
    const expr_uses uses = query_exprs(arena, proc);
    for (const struct expr_use *use = uses.items; use < uses.items + uses.count; use++)
        if (use->row && query_is_wire(use->expr))
            ARRAY_PUSH(arena, &readers[use->expr->node->operands[0]->id], use->row);

    bool *depends = ARENA_ARRAY(arena, bool, proc->nodes.count);
    ARRAY(const struct row *) pending = {0};
    ARRAY_PUSH(arena, &pending, row);
    while (pending.count > 0) {
        const size_t index = (size_t)(ARRAY_POP(&pending) - rows);
        for (size_t name = first_name[index]; name < first_name[index + 1]; name++) {
            const uint32_t id = proc->rows[name]->id;
            for (size_t i = 0; !depends[id] && i < readers[id].count; i++)
                ARRAY_PUSH(arena, &pending, readers[id].items[i]);
            depends[id] = true;
        }
    }
    return depends;
}

bool query_is_name(const char *text)
{
    const struct source source = {"", text, (uint32_t)strlen(text)};
    struct arena arena = {0};
    token_list tokens = {0};
    tokenise(&arena, &source, &tokens, &(token_list){0});
    const struct token first = tokens.items[0];
    arena_free(&arena);
    return first.kind == TOKEN_NAME && first.begin == 0 && first.end == source.length &&
           strcmp(text, "_") != 0;
}

bool query_name_is_taken(const struct proc *proc, const char *name)
{
    const struct document *document = proc->module->document;
    const token_list *tokens = &document->tokens;
    const size_t length = strlen(name);
    if (query_named(proc, name))
        return true;
    for (const struct token *token = &tokens->items[token_search(tokens, proc->decl->name.at.end)];
         token->kind != TOKEN_END && token->begin < proc->decl->at.end; token++) {
        const bool is_value = token[-1].kind != TOKEN_DOT && token[1].kind != TOKEN_OPEN_ROUND &&
                              token[1].kind != TOKEN_COLON;
        if (is_value && token->end - token->begin == length &&
            strncmp(document->source.text + token->begin, name, length) == 0)
            return true;
    }
    return false;
}
