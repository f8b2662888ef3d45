#include "src/check/circles.h"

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
    circle_list circles;
};

struct proc *proc_dependant(const struct proc *proc, size_t index)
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
        struct proc *other = proc_dependant(proc, visit->next);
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

circle_list find_circles(struct arena *arena, const struct program *program)
{
    struct circle_search search = {
        arena, .visits = ARENA_ARRAY(arena, struct visit, program->procs.count)};
    for (size_t i = 0; i < program->procs.count; i++)
        if (search.visits[i].order == 0)
            find_circles_from(&search, program->procs.items[i]);
    return search.circles;
}
