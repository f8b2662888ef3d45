#include "src/check/program.h"

#include <stdlib.h>

struct program *program_hold(const struct program *program)
{
    struct program *held = (struct program *)program;
    atomic_fetch_add(&held->further_holders, 1);
    return held;
}

void program_free(struct program *program)
{
    if (!program || atomic_fetch_sub(&program->further_holders, 1) > 0)
        return;
    for (size_t i = 0; i < program->modules.count; i++)
        document_free(program->modules.items[i]->document);
    for (size_t i = 0; i < program->procs.count; i++)
        free(program->procs.items[i]->nodes.items);
    struct heap constants = {.kept = program->constant_blocks};
    heap_free(&constants);
    diagnostics_free(&program->errors);
    arena_free(&program->scratch);
    arena_free(&program->arena);
    free(program);
}

struct proc *program_add_proc(struct program *program, struct module *module,
                              const struct proc_decl *decl, enum proc_role role)
{
    struct arena *arena = &program->arena;
    struct proc *proc = ARENA_NEW(arena, struct proc);
    *proc = (struct proc){
        .role = role,
        .id = (uint32_t)program->procs.count,
        .decl = decl,
        .module = module,
        .owner = proc,
        .defaults = ARENA_ARRAY(arena, struct proc *, decl->inputs.count),
        .inputs = ARENA_ARRAY(arena, struct node *, decl->inputs.count),
        .outputs = ARENA_ARRAY(arena, struct node *, decl->outputs.count),
        .ranges = ARENA_ARRAY(arena, struct node *, 2 * decl->inputs.count),
        .needs = ARENA_ARRAY(arena, struct pin_set, decl->outputs.count),
        .broken = decl->broken,
    };
    ARRAY_PUSH(arena, &program->procs, proc);
    return proc;
}

const struct op_entry *program_op(struct program *program, const char *name)
{
    struct op_entry *entry = map_get(&program->op_entries, name);
    if (entry)
        return entry;
    const struct op_overloads overloads = op_find(name);
    if (overloads.count == 0)
        return NULL;
    entry = ARENA_NEW(&program->arena, struct op_entry);
    entry->overloads = overloads;
    entry->signatures = ARENA_ARRAY(&program->arena, struct proc_decl *, overloads.count);
    for (size_t i = 0; i < overloads.count; i++)
        entry->signatures[i] = parse_signature(&program->arena, overloads.ops[i].signature);
    map_put(&program->arena, &program->op_entries, overloads.ops->name, entry);
    return entry;
}

void proc_error(struct program *program, struct proc *proc, struct span at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&program->arena, format, arguments);
    va_end(arguments);
    diagnostics_error(&program->errors, at, "%s", message);
    proc->broken = true;
}
