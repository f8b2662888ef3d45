#include "src/model/reach.h"

#include "src/base/hash_map.h"
#include "src/base/memory.h"

#include <assert.h>

/* A way to search. */
struct method {
    double grid;    /* steps from the middle of a cube's face to its side; 0 for exact directions */
    bool is_guided; /* by the rough method, whose answers are far closer than boxes */
    /* It is given up when transforms have been searched in another direction this often. Only they
     * count, since whether the shapes below them are shared depends on the threads. */
    size_t most_repeats;
};

/* These are tried in turn. */
static const struct method methods[] = {
    {0, false, 1 << 13}, {0, true, 1 << 14}, {512, true, 1 << 15}};

/* It has few enough directions to need no end. */
static const struct method rough = {16, false, SIZE_MAX};

/* A part's reach in a direction, in its own coordinates. */
struct question {
    const struct part *part;
    struct vec3 direction;
};

struct answer {
    double reach; /* -INFINITY if it is at most the floor */
    double floor;
};

/* A question that waits for those below it. Its reach is the offset plus the greatest of theirs, or
 * their weighted sum; but no more than its ceiling. That makes it sound to pass over a part by its
 * ceiling whatever the rounding, so no answer depends on what happens to be remembered. */
struct step {
    struct question below[3];
    double weights[3];
    int count;
    int next;
    bool sums;
    double offset;
    double found;
    double ceiling;
    struct answer *answer; /* its floor is set: a reach that is not above it is of no use */
};

struct search {
    const struct method *method;
    struct search *guide;
    struct arena arena;
    size_t repeats;
    struct hash_map answers;    /* by question */
    struct hash_map transforms; /* those that were searched */
    ARRAY(struct step) steps;   /* a model may be too deep for recursion */
};

struct request {
    const struct part *part;
    const struct vec3 *directions;
    size_t count;
    double *reaches;
    struct search search;
    struct search guide;
};

/* The recursion is no deeper than a cluster has primitives. */
void include_cluster(struct bounds *box, const struct placed_part *cluster)
{
    assert(cluster->part->primitives <= MODEL_CLUSTER);
    if (cluster->part->kind == PART_PAIR) {
        struct placed_part halves[2];
        for (int i = place_halves(cluster, halves); i-- > 0;)
            include_cluster(box, &halves[i]);
    } else if (cluster->part->kind == PART_RUN) {
        for (uint64_t i = 0; i < cluster->part->primitives; i++) {
            struct placed_primitive placed;
            place_primitive(cluster, i, &placed);
            const struct bounds own = placed_primitive_bounds(&placed);
            *box = bounds_union(box, &own);
        }
    } else {
        const struct bounds suspended = placed_bounds(cluster);
        *box = bounds_union(box, &suspended);
    }
}

static double box_reach(const struct question *question)
{
    if (question->part->primitives == 0)
        return -INFINITY;
    const struct bounds *box = &question->part->bounds;
    const struct vec3 reach = vec3_max(vec3_multiply(box->low, question->direction),
                                       vec3_multiply(box->high, question->direction));
    return reach.x + reach.y + reach.z;
}

static double cluster_reach(const struct question *question)
{
    struct affine onto_x = {0};
    for (int i = 0; i < 3; i++)
        onto_x.linear.columns[i].x = question->direction.at[i];
    struct placed_part cluster = place_wrapped(question->part, &onto_x);
    placed_unwrap(&cluster);
    struct bounds box = bounds_empty();
    include_cluster(&box, &cluster);
    return box.high.x;
}

/* Reach is convex, so it is at most the weighted sum of the reaches in three directions of the grid
 * that add up to this one. */
static void spread_over_grid(struct step *step, double grid)
{
    const struct question exact = step->below[0];
    const struct vec3 size = vec3_abs(exact.direction);
    const int face = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    const double scale = size.at[face] / grid;
    if (!(scale > 0))
        return;
    const struct vec3 place = vec3_divide(exact.direction, scale);
    struct vec3 corner = vec3(floor(place.x), floor(place.y), floor(place.z));
    corner.at[face] = copysign(grid, place.at[face]);
    const struct vec3 past = vec3_subtract(place, corner);
    const int further = (face + (past.at[(face + 1) % 3] >= past.at[(face + 2) % 3] ? 1 : 2)) % 3;
    const int axes[3] = {further, 3 - face - further, face};
    const double shares[4] = {1, past.at[axes[0]], past.at[axes[1]], 0};
    step->sums = true;
    step->found = 0;
    step->count = 0;
    for (int i = 0; i < 3; i++) {
        if (shares[i] != shares[i + 1]) {
            step->weights[step->count] = (shares[i] - shares[i + 1]) * scale;
            step->below[step->count++] = (struct question){exact.part, corner};
        }
        corner.at[axes[i]]++;
    }
}

static bool find_reach(struct search *search, struct question question, double *reach);

/* What the reach cannot be above. A guide has no guide, so the recursion is one deep. */
static double ceiling_of(const struct search *search, const struct question *question)
{
    const double box = box_reach(question);
    if (!search->method->is_guided || question->part->primitives <= MODEL_CLUSTER)
        return box;
    struct step spread = {.below = {*question}, .weights = {1}, .count = 1};
    spread_over_grid(&spread, rough.grid);
    double sum = 0;
    for (int i = 0; i < spread.count; i++) {
        double reach;
        find_reach(search->guide, spread.below[i], &reach);
        sum += spread.weights[i] * reach;
    }
    return fmin(sum, box);
}

static void begin_step(struct search *search, const struct question *question,
                       struct answer *answer)
{
    const struct part *part = question->part;
    struct step step = {.below = {{part->child, question->direction}},
                        .count = 1,
                        .found = -INFINITY,
                        .ceiling = ceiling_of(search, question),
                        .answer = answer};
    if (step.ceiling <= answer->floor) {
        step.count = 0;
    } else if (part->kind == PART_PAIR) {
        const struct question second = {part->second, question->direction};
        const bool second_leads = ceiling_of(search, &second) > ceiling_of(search, &step.below[0]);
        step.below[1] = step.below[0];
        step.below[second_leads ? 0 : 1] = second;
        step.count = 2;
    } else if (part->kind == PART_MOVE) {
        step.offset = vec3_dot(*part->move, question->direction);
    } else if (part->kind == PART_TRANSFORM) {
        const struct linear back = linear_transposed(&part->transform->map.linear);
        step.below[0].direction = linear_apply(&back, question->direction);
        step.offset = vec3_dot(part->transform->map.move, question->direction);
        if (search->method->grid > 0)
            spread_over_grid(&step, search->method->grid);
        const struct hash key = number_key((uintptr_t)part);
        search->repeats += hash_map_get(&search->transforms, key) != NULL;
        hash_map_put(&search->arena, &search->transforms, key, search);
    }
    ARRAY_PUSH(&search->arena, &search->steps, step);
}

static struct hash key_of(const struct question *question)
{
    struct hasher hasher = hasher_start();
    hasher_add_word(&hasher, (uintptr_t)question->part);
    for (int i = 0; i < 3; i++)
        hasher_add_float(&hasher, question->direction.at[i] + 0.0);
    return hasher_finish(&hasher);
}

static double if_above(double reach, double floor)
{
    return reach > floor ? reach : -INFINITY;
}

/* Gives the reach, or -INFINITY if it is not above the floor. False if it began a step instead. */
static bool ask(struct search *search, struct question question, double floor, double *reach)
{
    const struct part *part = question.part;
    const struct vec3 direction = question.direction;
    const double ceiling = box_reach(&question);
    *reach = if_above(ceiling, floor);
    /* Along an axis, a part reaches as far as its box. */
    if (ceiling <= floor || (direction.x != 0) + (direction.y != 0) + (direction.z != 0) <= 1)
        return true;
    const struct hash key = key_of(&question);
    struct answer *answer = hash_map_get(&search->answers, key);
    if (!answer) {
        answer = arena_copy(&search->arena, &(struct answer){-INFINITY, floor}, sizeof *answer);
        hash_map_put(&search->arena, &search->answers, key, answer);
        if (part->primitives > MODEL_CLUSTER && part->child) {
            begin_step(search, &question, answer);
            return false;
        }
        answer->reach =
            part->primitives > MODEL_CLUSTER ? ceiling : fmin(cluster_reach(&question), ceiling);
        answer->floor = -INFINITY;
    } else if (answer->reach == -INFINITY && floor < answer->floor) {
        answer->floor = -INFINITY; /* so that there is no third time */
        begin_step(search, &question, answer);
        return false;
    }
    *reach = if_above(answer->reach, floor);
    return true;
}

static double floor_below(const struct step *step)
{
    if (step->sums)
        return -INFINITY;
    const double floor = step->answer->floor;
    const double rounding = 0x1p-50 * (fabs(floor) + fabs(step->offset));
    return fmax(step->found, floor - step->offset - rounding);
}

/* False if the method was given up. */
static bool find_reach(struct search *search, struct question question, double *reach)
{
    while (!ask(search, question, -INFINITY, reach)) {
        while (search->steps.count > 0) {
            struct step *step = &ARRAY_LAST(&search->steps);
            double below;
            if (search->repeats > search->method->most_repeats)
                return false;
            if (step->next == step->count) {
                const double own = fmin(step->offset + step->found, step->ceiling);
                step->answer->reach = if_above(own, step->answer->floor);
                search->steps.count--;
            } else if (ask(search, step->below[step->next], floor_below(step), &below)) {
                /* One that began a step is asked again after it, and is then remembered. */
                step->found = step->sums ? step->found + step->weights[step->next] * below
                                         : fmax(step->found, below);
                step->next++;
            }
        }
    }
    return true;
}

static void find_reaches(void *context)
{
    struct request *request = context;
    struct search *search = &request->search;
    size_t tried = 0;
    for (size_t i = 0; i < request->count; i++) {
        const struct question question = {request->part, request->directions[i]};
        search->repeats = 0;
        while (tried < COUNT_OF(methods) && !find_reach(search, question, &request->reaches[i])) {
            arena_free(&search->arena);
            tried++;
            *search = (struct search){methods + tried, .guide = &request->guide};
        }
        if (tried == COUNT_OF(methods))
            find_reach(&request->guide, question, &request->reaches[i]);
    }
}

void part_reaches(const struct part *part, const struct vec3 *directions, size_t count,
                  double *reaches)
{
    assert(part->primitives > 0);
    struct request request = {part, directions, count, .search.method = methods,
                              .guide.method = &rough};
    request.reaches = reaches;
    request.search.guide = &request.guide;
    const bool finished = memory_guard(find_reaches, &request);
    arena_free(&request.search.arena);
    arena_free(&request.guide.arena);
    if (!finished)
        memory_fail();
}
