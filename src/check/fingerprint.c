#include "src/check/fingerprint.h"

#include "src/check/circles.h"
#include "src/check/fold.h"
#include "src/check/makers.h"
#include "src/check/walk.h"
#include "src/ops/convert.h"

#include <stdatomic.h>

/* One that reads the world only warns, and does so outside details. */
static bool knows_place(const struct node *node)
{
    return node->kind == NODE_OPERATOR && node->op &&
           (node->op->flags & (OP_KNOWS_PLACE | OP_READS_WORLD)) == OP_KNOWS_PLACE;
}

static bool is_left_for_later(const struct node *node)
{
    return node->kind == NODE_DEFERRED || (node->kind == NODE_DETAIL && node->measured);
}

/* By its content: a list or a string is at another address in each program. */
static void add_constant(struct hasher *hasher, struct type type, const void *value)
{
    value = value_unboxed(&type, value);
    hasher_add_word(hasher, (unsigned)type.base << 8 | type.depth);
    if (type.depth > 0) {
        const struct block *list = value_block(value);
        const struct type item = type_item(type);
        hasher_add_word(hasher, list->count);
        for (size_t i = 0; i < list->count; i++)
            add_constant(hasher, item, list->items + i * type_bytes(item));
    } else if (type.base == TYPE_STRING) {
        hasher_add_bytes(hasher, value_block(value)->items, value_block(value)->count);
    } else {
        hasher_add_words(hasher, value, type_bytes(type));
    }
}

/* All that settles what a node does with its operands, but for a callee's code. */
static void add_operation(struct hasher *hasher, const struct node *node)
{
    hasher_add_word(hasher, (uint64_t)node->index << 32 | (unsigned)is_left_for_later(node) << 24 |
                                node->kind << 16 | (unsigned)node->type.base << 8 |
                                node->type.depth);
    /* A constant with several outputs is known by the one that is read. */
    if (node_constant(node)) {
        add_constant(hasher, node->type, node_constant(node));
    } else if (node->kind == NODE_OPERATOR) {
        hasher_add_word(hasher, (uintptr_t)node->op);
        hasher_add_word(hasher, node->entry ? (uintptr_t)node->entry->overloads.ops : 0);
    }
}

static struct hash identity_of(const struct proc *proc)
{
    const struct proc_decl *owner = proc->owner->decl;
    const char *path = owner->at.source->path;
    struct hasher hasher = hasher_start();
    hasher_add_bytes(&hasher, path, strlen(path));
    hasher_add_bytes(&hasher, owner->name.text, strlen(owner->name.text));
    hasher_add_word(&hasher, proc->role);
    for (size_t i = 0; proc->role == PROC_DEFAULT && i < owner->inputs.count; i++)
        if (proc->owner->defaults[i] == proc)
            hasher_add_word(&hasher, i);
    return hasher_finish(&hasher);
}

/* `places` has each node's place in the order, from 1. */
static void add_wires(struct hasher *hasher, const struct node *node, const uint32_t *places)
{
    if (node->kind == NODE_CALL) {
        hasher_add_hash(hasher, node->callee->identity);
        return;
    }
    hasher_add_word(hasher, (uint64_t)node->maker << 32 | node->operand_count);
    hasher_add_word(hasher, node->loop ? places[node->loop->id] : 0);
    for (uint32_t i = 0; i < node->operand_count; i++)
        hasher_add_word(hasher, places[node->operands[i]->id]);
    const struct node *call = node->kind == NODE_OUTPUT ? node->operands[0] : NULL;
    for (uint32_t i = 0; call && i < call->operand_count; i++) {
        const bool is_needed = pin_set_has(&call->callee->needs[node->index], i);
        hasher_add_word(hasher, is_needed ? places[call->operands[i]->id] : 0);
    }
}

/* Of the graph that its outputs need, with its callees by name. */
static struct hash hash_of_graph(struct arena *scratch, const struct proc *proc, node_list order)
{
    uint32_t *places = ARENA_ARRAY(scratch, uint32_t, proc->nodes.count);
    for (size_t i = 0; i < order.count; i++)
        places[order.items[i]->id] = (uint32_t)i + 1;
    struct hasher hasher = hasher_start();
    hasher_add_hash(&hasher, proc->identity);
    hasher_add_word(&hasher, order.count);
    for (size_t i = 0; i < order.count; i++) {
        add_operation(&hasher, order.items[i]);
        if (!node_constant(order.items[i]))
            add_wires(&hasher, order.items[i], places);
    }
    for (size_t i = 0; i < proc->decl->outputs.count; i++)
        hasher_add_word(&hasher, places[proc->outputs[i]->id]);
    return hasher_finish(&hasher);
}

/* Leaves the hash of its own graph as its code. True if it leaves anything for later. */
static bool survey_proc(struct program *program, struct proc *proc)
{
    struct walk walk = walk_start(&program->scratch, proc);
    for (size_t i = 0; i < proc->decl->outputs.count; i++)
        walk_from(&walk, proc->outputs[i]);
    const size_t needed = walk.order.count;
    bool leaves_any = false;
    for (size_t i = 0; i < proc->nodes.count; i++) {
        walk_from(&walk, proc->nodes.items[i]);
        leaves_any = leaves_any || is_left_for_later(proc->nodes.items[i]);
        proc->knows_place = proc->knows_place || knows_place(proc->nodes.items[i]);
    }
    number_makers(program, proc, walk.order);
    walk.order.count = needed;
    proc->code = hash_of_graph(&program->scratch, proc, walk.order);
    arena_free(&program->scratch);
    return leaves_any;
}

/* A sum does not depend on the order in which the files were read. */
static void add_to(struct hash *sum, struct hash term)
{
    sum->low += term.low;
    sum->high += term.high;
}

/* `below` has, for each procedure, the sum of what it calls outside its circle. */
static void hash_circle(proc_list circle, struct hash *below)
{
    struct hash whole = {0};
    bool any_knows_place = false;
    for (size_t i = 0; i < circle.count; i++) {
        struct hasher hasher = hasher_start();
        hasher_add_hash(&hasher, circle.items[i]->code);
        hasher_add_hash(&hasher, below[circle.items[i]->id]);
        add_to(&whole, hasher_finish(&hasher));
        any_knows_place = any_knows_place || circle.items[i]->knows_place;
    }
    for (size_t i = 0; i < circle.count; i++) {
        struct proc *proc = circle.items[i];
        struct proc *other;
        for (size_t k = 0; (other = proc_dependant(proc, k)); k++) {
            add_to(&below[other->id], whole);
            other->knows_place = other->knows_place || any_knows_place;
        }
        struct hasher hasher = hasher_start();
        hasher_add_hash(&hasher, whole);
        hasher_add_hash(&hasher, proc->identity);
        proc->code = hasher_finish(&hasher);
    }
}

static void add_operands(struct hasher *hasher, const struct node *node)
{
    /* Two loops may go over one list. */
    uint64_t loops = 0;
    for (const struct node *loop = node->kind >= NODE_ITEM ? node->loop : NULL; loop;
         loop = loop->loop)
        loops++;
    hasher_add_word(hasher, loops);
    for (uint32_t i = 0; i < node->operand_count; i++)
        hasher_add_hash(hasher, node->operands[i]->hash);
    const struct node *call = node->kind == NODE_OUTPUT ? node->operands[0] : NULL;
    for (uint32_t i = 0; call && i < call->operand_count; i++)
        if (pin_set_has(&call->callee->needs[node->index], i))
            hasher_add_hash(hasher, call->operands[i]->hash);
}

static struct hash hash_of_node(const struct node *node, uint64_t salt)
{
    struct hasher hasher = hasher_start();
    add_operation(&hasher, node);
    if (node->kind == NODE_CALL)
        hasher_add_hash(&hasher, node->callee->code);
    else if (!node_constant(node))
        add_operands(&hasher, node);
    if (knows_place(node) || (node->kind == NODE_CALL && node->callee->knows_place))
        hasher_add_word(&hasher, salt);
    return hasher_finish(&hasher);
}

static void hash_nodes(struct program *program)
{
    static atomic_uint_fast64_t programs;
    const uint64_t salt = ++programs;
    for (size_t i = 0; i < program->procs.count; i++) {
        const struct proc *proc = program->procs.items[i];
        const node_list order = proc->broken ? (node_list){0} : walk_whole(&program->scratch, proc);
        for (size_t n = 0; n < order.count; n++)
            order.items[n]->hash = hash_of_node(order.items[n], salt);
        arena_free(&program->scratch);
    }
}

void fingerprint_program(struct program *program)
{
    const size_t count = program->procs.count;
    for (size_t i = 0; i < count; i++)
        program->procs.items[i]->identity = identity_of(program->procs.items[i]);
    bool leaves_any = false;
    for (size_t i = 0; i < count; i++)
        if (!program->procs.items[i]->broken && survey_proc(program, program->procs.items[i]))
            leaves_any = true;
    const circle_list circles = find_circles(&program->scratch, program);
    struct hash *below = ARENA_ARRAY(&program->scratch, struct hash, count);
    for (size_t i = circles.count; i-- > 0;)
        hash_circle(circles.items[i], below);
    arena_free(&program->scratch);
    if (leaves_any)
        hash_nodes(program);
}
