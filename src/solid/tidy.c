#include "src/solid/tidy.h"

struct welding {
    const struct corner_index *index;
    double distance;
    uint32_t *nearest; /* by place in the index: the first within the distance */
};

static void find_first_near(void *context, size_t number, struct worker *worker)
{
    (void)worker;
    const struct welding *job = context;
    const struct vec3 *points = job->index->points;
    const struct bounds around =
        box_widened(&(struct bounds){points[number], points[number]}, job->distance);
    uint32_t first = (uint32_t)number;
    struct box_search search = {.tree = &job->index->tree};
    for (uint32_t i; box_search_next(&search, &around, &i);)
        if (i < first && boxes_meet(&around, &(struct bounds){points[i], points[i]}))
            first = i;
    job->nearest[number] = first;
}

static number_list bundles_of(const struct net *net, const bool *is_chosen)
{
    number_list bundles = {0};
    for (size_t first = 0, end; first < net->edges.count; first = end) {
        end = net_bundle_end(net, first);
        bool is_wanted = false;
        for (size_t i = first; i < end; i++)
            is_wanted |= net->edges.items[i].face != NONE && is_chosen[net->edges.items[i].face];
        if (is_wanted)
            ARRAY_PUSH(net->surface->arena, &bundles, (uint32_t)first);
    }
    return bundles;
}

static void rename_corners(struct net *net, const uint32_t *names)
{
    for (size_t i = net->edges.count; i-- > 0;) {
        const struct net_edge edge = net->edges.items[i];
        if (names[edge.low] == edge.low && names[edge.high] == edge.high)
            continue;
        net->edges.items[i].runs = 0;
        net_add_edge(net, names[edge.low], names[edge.high], edge.face, edge.runs);
    }
    for (uint32_t i = 0; i < net->surface->vertex_count; i++)
        if (net->corner_of[i] != NONE)
            net->corner_of[i] = names[net->corner_of[i]];
    net_sort(net);
}

/* Sets whether any corners were merged. */
static bool weld(struct net *net, const struct corner_index *index, double distance, bool *changed)
{
    struct arena *arena = net->surface->arena;
    const size_t count = index->corners.count;
    struct welding job = {index, distance, LIST_ROOM(arena, uint32_t, count)};
    if (!surface_for(net->surface, count, 512, find_first_near, &job))
        return false;
    uint32_t *names = sets_new(arena, net->corners.count);
    for (uint32_t i = 0; i < count; i++) {
        /* A string of close corners must not all be drawn to its first. */
        const uint32_t leader = job.nearest[job.nearest[i]];
        const struct vec3 gap = vec3_subtract(index->points[leader], index->points[i]);
        job.nearest[i] = vec3_dot(gap, gap) <= 16 * distance * distance ? leader : i;
        names[index->corners.items[i]] = index->corners.items[job.nearest[i]];
        *changed |= job.nearest[i] != i;
    }
    if (*changed)
        rename_corners(net, names);
    return true;
}

/* What a corner is joined to, if that is just two others. */
struct joint {
    uint32_t neighbours[2];
    uint32_t count;
    bool is_straight;
    bool goes;
};

static bool is_near_line(const struct net *net, uint32_t corner, uint32_t from, uint32_t to,
                         double distance)
{
    const struct rim_corner *corners = net->corners.items;
    const struct vec3 run = vec3_subtract(corners[to].at, corners[from].at);
    const struct vec3 miss = vec3_cross(vec3_subtract(corners[corner].at, corners[from].at), run);
    return from != to && vec3_dot(miss, miss) <= distance * distance * vec3_dot(run, run);
}

static struct joint *find_joints(const struct net *net, double distance)
{
    struct joint *joints = ARENA_ARRAY(net->surface->scratch, struct joint, net->corners.count);
    for (size_t first = 0, end; first < net->edges.count; first = end) {
        end = net_bundle_end(net, first);
        const struct net_edge *last = &net->edges.items[end - 1];
        for (int i = 0; i < 2; i++) {
            struct joint *joint = &joints[i ? last->high : last->low];
            joint->neighbours[joint->count % 2] = i ? last->low : last->high;
            joint->count += last->face == NONE ? 3 : 1;
        }
    }
    for (uint32_t i = 0; i < net->corners.count; i++)
        joints[i].is_straight =
            joints[i].count == 2 &&
            is_near_line(net, i, joints[i].neighbours[0], joints[i].neighbours[1], distance);
    return joints;
}

/* Steps along a string of straight joints. */
static void step_on(const struct joint *joints, uint32_t *behind, uint32_t *at)
{
    const uint32_t next = joints[*at].neighbours[joints[*at].neighbours[0] == *behind];
    *behind = *at;
    *at = next;
}

static uint32_t string_end(const struct joint *joints, uint32_t behind, uint32_t at)
{
    while (joints[at].is_straight)
        step_on(joints, &behind, &at);
    return at;
}

/* Lets a string of joints go, unless they add up to a bend. */
static bool straighten_string(const struct net *net, struct joint *joints, uint32_t start,
                              uint32_t first, uint32_t end, double distance)
{
    for (uint32_t behind = start, at = first; at != end; step_on(joints, &behind, &at))
        if (!is_near_line(net, at, start, end, distance))
            return false;
    for (uint32_t behind = start, at = first; at != end; step_on(joints, &behind, &at))
        joints[at].goes = true;
    return true;
}

void net_straighten(struct net *net, double grain)
{
    struct joint *joints = find_joints(net, grain);
    const size_t count = net->edges.count;
    for (size_t i = 0; i < count; i++) {
        const struct net_edge edge = net->edges.items[i];
        const bool leaves_low = joints[edge.high].is_straight;
        if (joints[edge.low].is_straight == leaves_low)
            continue;
        const uint32_t start = leaves_low ? edge.low : edge.high;
        const uint32_t first = leaves_low ? edge.high : edge.low;
        const uint32_t end = string_end(joints, start, first);
        if (start < end && straighten_string(net, joints, start, first, end, grain))
            net_add_edge(net, start, end, edge.face, leaves_low ? edge.runs : -edge.runs);
    }
    const bool has_changed = net->edges.count > count;
    for (size_t i = 0; has_changed && i < count; i++)
        if (joints[net->edges.items[i].low].goes || joints[net->edges.items[i].high].goes)
            net->edges.items[i].runs = 0;
    arena_free(net->surface->scratch);
    if (has_changed)
        net_sort(net);
}

bool net_tidy(struct net *net, const bool *is_chosen, double grain)
{
    number_list bundles = bundles_of(net, is_chosen);
    if (bundles.count == 0)
        return true;
    struct corner_index index = net_index(net, &bundles);
    bool changed = false;
    if (!weld(net, &index, 2 * grain, &changed))
        return false;
    if (changed) {
        bundles = bundles_of(net, is_chosen);
        if (bundles.count == 0)
            return true;
        index = net_index(net, &bundles);
    }
    return net_split(net, &bundles, &index, grain);
}
