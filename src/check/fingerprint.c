#include "src/check/fingerprint.h"

#include "src/check/fold.h"
#include "src/check/walk.h"
#include "src/ops/convert.h"

#include <stdatomic.h>

/* A procedure in the search for circles of calls, which is Tarjan's. */
struct visit {
    uint32_t order; /* from 1; 0 until it is reached */
    uint32_t least; /* order that it leads back to */
    size_t next;    /* among those that depend on it */
    bool is_placed; /* in a circle */
};

struct circle_search {
    struct arena *arena;
    struct visit *visits;
    uint32_t reached;
    proc_list path;
    proc_list open;
    ARRAY(proc_list) circles; /* each after those that depend on it */
};

static bool reads_files(const struct node *node)
{
    return node->kind == NODE_OPERATOR && node->op && node->op->flags & OP_KNOWS_PLACE;
}

/* Its callers and then its owner, or NULL past them. A constant default is copied to the owner's
 * callers, and then no longer called. */
static struct proc *dependant_of(const struct proc *proc, size_t index)
{
    if (index < proc->callers.count)
        return proc->callers.items[index];
    return index == proc->callers.count ? proc->owner : NULL;
}

static void reach(struct circle_search *search, struct proc *proc)
{
    search->reached++;
    search->visits[proc->id] = (struct visit){search->reached, .least = search->reached};
    ARRAY_PUSH(search->arena, &search->path, proc);
    ARRAY_PUSH(search->arena, &search->open, proc);
}

static void close_circle(struct circle_search *search, const struct proc *first)
{
    proc_list circle = {0};
    do {
        ARRAY_PUSH(search->arena, &circle, ARRAY_POP(&search->open));
        search->visits[ARRAY_LAST(&circle)->id].is_placed = true;
    } while (ARRAY_LAST(&circle) != first);
    ARRAY_PUSH(search->arena, &search->circles, circle);
}

static void find_circles_from(struct circle_search *search, struct proc *start)
{
    reach(search, start);
    while (search->path.count > 0) {
        const struct proc *proc = ARRAY_LAST(&search->path);
        struct visit *visit = &search->visits[proc->id];
        struct proc *other = dependant_of(proc, visit->next);
        if (!other) {
            if (visit->least == visit->order)
                close_circle(search, proc);
            search->path.count--;
        } else if (search->visits[other->id].order == 0) {
            reach(search, other);
        } else {
            if (!search->visits[other->id].is_placed)
                visit->least = MIN(visit->least, search->visits[other->id].least);
            visit->next++;
        }
    }
}

/* A sum does not depend on the order in which the files were read. */
static void add_to(struct hash *sum, struct hash term)
{
    sum->low += term.low;
    sum->high += term.high;
}

/* With the sum that it has been given by the procedures that it calls outside its circle. */
static struct hash hash_of_text(const struct proc *proc, uint64_t salt)
{
    const struct span at = proc->decl->at;
    struct hasher hasher = hasher_start();
    hasher_add_bytes(&hasher, span_text(at), span_length(at));
    hasher_add_bytes(&hasher, at.source->path, strlen(at.source->path));
    hasher_add_hash(&hasher, proc->hash);
    for (size_t i = 0; i < proc->nodes.count; i++)
        if (reads_files(proc->nodes.items[i]))
            hasher_add_word(&hasher, salt);
    return hasher_finish(&hasher);
}

static void hash_circle(proc_list circle, uint64_t salt)
{
    struct hash whole = {0};
    for (size_t i = 0; i < circle.count; i++)
        add_to(&whole, hash_of_text(circle.items[i], salt));
    for (size_t i = 0; i < circle.count; i++) {
        struct proc *other;
        for (size_t k = 0; (other = dependant_of(circle.items[i], k)); k++)
            add_to(&other->hash, whole);
    }
    for (size_t i = 0; i < circle.count; i++) {
        const struct span at = circle.items[i]->decl->at;
        struct hasher own = hasher_start();
        hasher_add_hash(&own, whole);
        hasher_add_bytes(&own, at.source->path, strlen(at.source->path));
        hasher_add_bytes(&own, span_text(at), span_length(at));
        circle.items[i]->hash = hasher_finish(&own);
    }
}

static void hash_procs(struct program *program, uint64_t salt)
{
    struct circle_search search = {
        &program->scratch,
        .visits = ARENA_ARRAY(&program->scratch, struct visit, program->procs.count)};
    for (size_t i = 0; i < program->procs.count; i++) {
        program->procs.items[i]->hash = (struct hash){0};
        if (search.visits[i].order == 0)
            find_circles_from(&search, program->procs.items[i]);
    }
    for (size_t i = search.circles.count; i-- > 0;)
        hash_circle(search.circles.items[i], salt);
    arena_free(&program->scratch);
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

static void add_computation(struct hasher *hasher, const struct node *node, uint64_t salt)
{
    if (node->kind == NODE_OPERATOR) {
        hasher_add_word(hasher, (uintptr_t)node->op);
        hasher_add_word(hasher, node->entry ? (uintptr_t)node->entry->overloads.ops : 0);
    }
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
    if (reads_files(node))
        hasher_add_word(hasher, salt);
}

static struct hash hash_of(const struct node *node, uint64_t salt)
{
    struct hasher hasher = hasher_start();
    hasher_add_word(&hasher, (uint64_t)node->index << 32 | node->kind << 16 |
                                 (unsigned)node->type.base << 8 | node->type.depth);
    /* A constant with several outputs is known by the one that is read. */
    if (node_constant(node))
        add_constant(&hasher, node->type, node_constant(node));
    else if (node->kind == NODE_CALL)
        hasher_add_hash(&hasher, node->callee->hash);
    else
        add_computation(&hasher, node, salt);
    return hasher_finish(&hasher);
}

void fingerprint_program(struct program *program)
{
    static atomic_uint_fast64_t programs;
    const uint64_t salt = ++programs;
    hash_procs(program, salt);
    for (size_t i = 0; i < program->procs.count; i++) {
        const struct proc *proc = program->procs.items[i];
        const node_list order = proc->broken ? (node_list){0} : walk_whole(&program->scratch, proc);
        for (size_t n = 0; n < order.count; n++)
            order.items[n]->hash = hash_of(order.items[n], salt);
        arena_free(&program->scratch);
    }
}
