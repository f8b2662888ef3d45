#include "src/check/fingerprint.h"

#include "src/base/random.h"
#include "src/check/fold.h"
#include "src/check/walk.h"
#include "src/ops/print.h"

#include <stdatomic.h>

static uint64_t mixed(uint64_t hash, uint64_t bits)
{
    return random_mix(hash * 31 + random_mix(bits));
}

static bool reads_files(const struct node *node)
{
    return node->kind == NODE_OPERATOR && node->op && node->op->flags & OP_KNOWS_PLACE;
}

/* Adds the hash of a procedure's text to each one which reaches it, itself included. */
static void spread_hash(struct program *program, struct proc *source, uint64_t salt)
{
    const struct span at = source->decl->at;
    uint64_t own = mixed(fnv_hash(span_text(at), span_length(at)),
                         fnv_hash(at.source->path, strlen(at.source->path)));
    for (size_t i = 0; i < source->nodes.count; i++)
        own = reads_files(source->nodes.items[i]) ? mixed(own, salt) : own;
    bool *seen = ARENA_ARRAY(&program->scratch, bool, program->procs.count);
    ARRAY(struct proc *) pending = {0};
    ARRAY_PUSH(&program->scratch, &pending, source);
    while (pending.count > 0) {
        struct proc *proc = ARRAY_POP(&pending);
        if (seen[proc->id])
            continue;
        seen[proc->id] = true;
        proc->hash += own;
        for (size_t i = 0; i < proc->callers.count; i++)
            ARRAY_PUSH(&program->scratch, &pending, proc->callers.items[i]);
        /* A constant default is copied to its callers, and then no longer called. */
        if (proc->owner != proc)
            ARRAY_PUSH(&program->scratch, &pending, proc->owner);
    }
    arena_free(&program->scratch);
}

static uint64_t hash_of_constant(const struct node *node)
{
    if (type_is_plain(node->type))
        return fnv_hash(node->constant, type_bytes(node->type));
    struct text text = {0};
    value_print(&text, node->type, node->constant, PRINT_PLAIN, SIZE_MAX);
    const uint64_t hash = fnv_hash(text_string(&text), text.length);
    text_free(&text);
    return hash;
}

static uint64_t hash_of(const struct node *node, uint64_t salt)
{
    uint64_t hash =
        mixed(node->kind << 16 | (unsigned)node->type.base << 8 | node->type.depth, node->index);
    if (node->kind == NODE_CONSTANT)
        return mixed(hash, hash_of_constant(node));
    /* A constant with several outputs is known by the one that is read. */
    if (node->kind == NODE_VIEW && node->viewed->kind == NODE_CONSTANT && type_is_plain(node->type))
        return mixed(hash, fnv_hash(node_constant(node), type_bytes(node->type)));
    if (node->kind == NODE_CALL)
        return mixed(
            mixed(hash, node->callee->hash),
            fnv_hash(node->callee->decl->name.text, strlen(node->callee->decl->name.text)));
    if (node->kind == NODE_OPERATOR)
        hash = mixed(mixed(hash, (uintptr_t)node->op),
                     node->entry ? (uintptr_t)node->entry->overloads.ops : 0);
    /* Two loops may go over one list. */
    for (const struct node *loop = node->kind >= NODE_ITEM ? node->loop : NULL; loop;
         loop = loop->loop)
        hash = mixed(hash, NODE_FOR);
    for (uint32_t i = 0; i < node->operand_count; i++)
        hash = mixed(hash, node->operands[i]->hash);
    const struct node *call = node->kind == NODE_OUTPUT ? node->operands[0] : NULL;
    for (uint32_t i = 0; call && i < call->operand_count; i++)
        if (pin_set_has(&call->callee->needs[node->index], i))
            hash = mixed(hash, call->operands[i]->hash);
    return reads_files(node) ? mixed(hash, salt) : hash;
}

void fingerprint_program(struct program *program)
{
    static atomic_uint_fast64_t programs;
    const uint64_t salt = ++programs;
    for (size_t i = 0; i < program->procs.count; i++)
        program->procs.items[i]->hash = 0;
    for (size_t i = 0; i < program->procs.count; i++)
        spread_hash(program, program->procs.items[i], salt);
    for (size_t i = 0; i < program->procs.count; i++) {
        const struct proc *proc = program->procs.items[i];
        const node_list order = proc->broken ? (node_list){0} : walk_whole(&program->scratch, proc);
        for (size_t n = 0; n < order.count; n++)
            order.items[n]->hash = hash_of(order.items[n], salt);
        arena_free(&program->scratch);
    }
}
