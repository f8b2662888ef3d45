#include "src/solid/sweep.h"

enum { EVENTS_BETWEEN_POLLS = 4096 };

static int order_points(const struct sweep *sweep, uint32_t a, uint32_t b)
{
    return points_order(sweep->space, sweep->view, &sweep->points.items[a],
                        &sweep->points.items[b]);
}

static uint32_t end_number(const struct sweep *sweep, const struct segment *segment, int end)
{
    return sweep->stops.items[segment->ends[end]].point;
}

static const struct point *end_of(const struct sweep *sweep, const struct segment *segment, int end)
{
    return &sweep->points.items[end_number(sweep, segment, end)];
}

/* Stops. */

/* The points come nearly in order. Returns the one that stands for all those that are equal, which
 * becomes a vertex if any of them is. */
static uint32_t add_stop(struct sweep *sweep, uint32_t point)
{
    struct sweep_stop *stops = sweep->stops.items;
    size_t place = sweep->stops.count;
    int order = -1;
    while (place > 0 && (order = order_points(sweep, stops[place - 1].point, point)) > 0)
        place--;
    if (order == 0) {
        struct point *kept = &sweep->points.items[stops[place - 1].point];
        if (kept->vertex == NONE && sweep->points.items[point].vertex != NONE)
            *kept = sweep->points.items[point];
        return stops[place - 1].point;
    }
    for (size_t i = sweep->stops.count++; i > place; i--)
        stops[i] = stops[i - 1];
    stops[place] = (struct sweep_stop){point, NONE};
    return point;
}

static void find_stops(struct sweep *sweep)
{
    LIST_RESET(sweep->arena, &sweep->order, sweep->points.count);
    LIST_RESET(sweep->arena, &sweep->stop_of, sweep->points.count);
    LIST_RESET(sweep->arena, &sweep->stops, sweep->points.count);
    struct keyed *order = sweep->order.items;
    uint32_t *stop_of = memset(sweep->stop_of.items, 0, sweep->points.count * sizeof(uint32_t));
    for (size_t i = 0; i < 2 * sweep->segments.count; i++)
        stop_of[sweep->segments.items[i / 2].ends[i % 2]] = NONE;
    size_t count = 0;
    for (uint32_t i = 0; i < sweep->points.count; i++)
        if (stop_of[i] == NONE)
            order[count++] = (struct keyed){
                key_of_number(view_reach(sweep->view, &sweep->points.items[i].at)), i};
    keyed_sort(sweep->arena, order, count, &sweep->spare);
    sweep->stops.count = 0;
    for (size_t i = 0; i < count; i++)
        order[i].key = add_stop(sweep, order[i].item);
    for (uint32_t i = 0; i < sweep->stops.count; i++)
        stop_of[sweep->stops.items[i].point] = i;
    for (size_t i = 0; i < count; i++)
        stop_of[order[i].item] = stop_of[order[i].key];
}

static void start_at(struct sweep *sweep, uint32_t segment, uint32_t stop)
{
    sweep->segments.items[segment].next = sweep->stops.items[stop].first_start;
    sweep->stops.items[stop].first_start = segment;
}

/* Turns each segment to run with the sweep, and finds the stops between which the faces lie. */
static void attach_segments(struct sweep *sweep, uint32_t *first_own, uint32_t *last_own)
{
    for (uint32_t i = 0; i < sweep->segments.count; i++) {
        struct segment *segment = &sweep->segments.items[i];
        const uint32_t from = sweep->stop_of.items[segment->ends[0]];
        const uint32_t to = sweep->stop_of.items[segment->ends[1]];
        if (from == to)
            continue;
        segment->ends[0] = MIN(from, to);
        segment->ends[1] = MAX(from, to);
        for (int k = 0; k < WINDING_COUNT; k++)
            segment->step.of[k] *= from < to ? 1 : -1;
        start_at(sweep, i, segment->ends[0]);
        if (segment->step.of[WINDING_OWN]) {
            *first_own = MIN(*first_own, segment->ends[0]);
            *last_own = MAX(*last_own, segment->ends[1]);
        }
    }
}

/* Crossings. */

static void push_crossing(struct sweep *sweep, uint32_t point)
{
    LIST_PUSH(sweep->arena, &sweep->crossings, point);
    uint32_t *heap = sweep->crossings.items;
    size_t at = sweep->crossings.count - 1;
    for (; at > 0 && order_points(sweep, heap[(at - 1) / 2], point) > 0; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = point;
}

static void pop_crossing(struct sweep *sweep)
{
    uint32_t *heap = sweep->crossings.items;
    const uint32_t last = ARRAY_POP(&sweep->crossings);
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < sweep->crossings.count; at = child) {
        child += child + 1 < sweep->crossings.count &&
                 order_points(sweep, heap[child + 1], heap[child]) < 0;
        if (order_points(sweep, heap[child], last) >= 0)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
}

static bool is_edge_between(const uint32_t ends[2], uint32_t from, uint32_t to)
{
    return ends[0] == MIN(from, to) && ends[1] == MAX(from, to) && ends[1] != NONE;
}

static int side_in_doubt(const struct sweep *sweep, const struct segment *segment,
                         const struct point *point)
{
    const struct point *from = end_of(sweep, segment, 0);
    const struct point *to = end_of(sweep, segment, 1);
    if (point_names_plane(point, segment->plane) ||
        (point->kind >= POINT_ON_EDGE &&
         (is_edge_between(point->ends, from->vertex, to->vertex) ||
          is_edge_between(point->ends + 2, from->vertex, to->vertex))))
        return 0;
    return points_turn(sweep->space, sweep->view, from, to, point);
}

/* 1 if the point is above the segment's line, -1 if below, and 0 if on it. */
ALWAYS_INLINE int side_of(const struct sweep *sweep, const struct segment *segment, uint32_t number)
{
    if (end_number(sweep, segment, 1) == number)
        return 0;
    const struct point *point = &sweep->points.items[number];
    const int side = points_turn_roughly(sweep->view, end_of(sweep, segment, 0),
                                         end_of(sweep, segment, 1), point);
    return side ? side : side_in_doubt(sweep, segment, point);
}

static struct point crossing_of(const struct sweep *sweep, const struct segment *const both[2])
{
    const struct space *space = sweep->space;
    uint32_t ends[4];
    for (int i = 0; i < 4; i++)
        ends[i] = end_of(sweep, both[i / 2], i % 2)->vertex;
    const uint32_t highest = MAX(sweep->plane.number, MAX(both[0]->plane, both[1]->plane));
    for (size_t i = 0; highest >= space->plane_count && i < 2; i++) {
        if (ends[2 * i] == NONE || ends[2 * i + 1] == NONE || both[!i]->plane == NONE)
            continue;
        const struct plane other = plane_numbered(space, both[!i]->plane);
        return point_on_edge(space, ends[2 * i], ends[2 * i + 1], &other, sweep->plane.number,
                             both[i]->plane);
    }
    if (highest == NONE)
        return point_crossing(space, ends, 3 - sweep->view.across - sweep->view.up);
    const struct plane planes[2] = {plane_numbered(space, both[0]->plane),
                                    plane_numbered(space, both[1]->plane)};
    return point_on_planes(space, &sweep->plane, &planes[0], &planes[1]);
}

/* Of the active segment at a place, and the one below it. */
static void look_for_crossing(struct sweep *sweep, size_t place)
{
    if (place == 0 || place >= sweep->active.count)
        return;
    const struct segment *lower = &sweep->segments.items[sweep->active.items[place - 1]];
    const struct segment *upper = &sweep->segments.items[sweep->active.items[place]];
    if (lower->ends[1] < upper->ends[1] ? side_of(sweep, upper, end_number(sweep, lower, 1)) <= 0
                                        : side_of(sweep, lower, end_number(sweep, upper, 1)) >= 0)
        return;
    const struct point crossing = crossing_of(sweep, (const struct segment *const[]){lower, upper});
    LIST_PUSH(sweep->arena, &sweep->points, crossing);
    push_crossing(sweep, (uint32_t)sweep->points.count - 1);
}

/* Events. */

/* Where faces of both operands would do, the first operand's show. */
static bool shows(const struct sweep *sweep, const struct windings *windings)
{
    const int32_t *front = &windings->of[WINDING_FRONT];
    const int32_t *back = &windings->of[WINDING_BACK];
    const int own = sweep->operand;
    if (windings->of[WINDING_OWN] <= 0 || windings->of[WINDING_RIVALS] > 0 || back[own] <= 0 ||
        front[own] > 0)
        return false;
    if (own == 1)
        return back[0] > 0 && front[0] > 0;
    return (back[1] > 0) == (sweep->rule == BOOLEAN_INTERSECTION);
}

bool sweep_is_hidden(const struct sweep *sweep)
{
    const int32_t *base = sweep->base.of;
    return base[WINDING_FRONT + sweep->operand] > 0 || base[WINDING_RIVALS] > 0 ||
           (sweep->rule == BOOLEAN_DIFFERENCE && sweep->operand == 0 && base[WINDING_BACK + 1] > 0);
}

static void add_windings(struct windings *sum, const struct windings *more)
{
    for (int i = 0; i < WINDING_COUNT; i++)
        sum->of[i] += more->of[i];
}

/* Leaves the shorter of two segments that run together to stand for both, as far as it goes. */
static uint32_t merge_segments(struct sweep *sweep, uint32_t a, uint32_t b)
{
    struct segment *segments = sweep->segments.items;
    const uint32_t shorter = segments[a].ends[1] <= segments[b].ends[1] ? a : b;
    const uint32_t longer = a ^ b ^ shorter;
    add_windings(&segments[shorter].step, &segments[longer].step);
    segments[shorter].plane = MIN(segments[a].plane, segments[b].plane);
    if (segments[longer].ends[1] > segments[shorter].ends[1])
        start_at(sweep, longer, segments[shorter].ends[1]);
    return shorter;
}

static int slope_order(const struct sweep *sweep, const struct segment *a, const struct segment *b)
{
    if (a->plane == b->plane && a->plane != NONE)
        return 0;
    return -side_of(sweep, a, end_number(sweep, b, 1));
}

/* Keeps those that leave the event in order, from the lowest. */
static void add_leaving(struct sweep *sweep, uint32_t number)
{
    const struct segment *segments = sweep->segments.items;
    size_t low = 0;
    for (size_t high = sweep->leaving.count; low < high;) {
        const size_t middle = (low + high) / 2;
        uint32_t *other = &sweep->leaving.items[middle];
        const int order = slope_order(sweep, &segments[*other], &segments[number]);
        if (order == 0) {
            *other = merge_segments(sweep, *other, number);
            return;
        }
        low = order < 0 ? middle + 1 : low;
        high = order < 0 ? high : middle;
    }
    LIST_PUSH(sweep->arena, &sweep->leaving, number);
    for (size_t i = sweep->leaving.count - 1; i > low; i--)
        sweep->leaving.items[i] = sweep->leaving.items[i - 1];
    sweep->leaving.items[low] = number;
}

static void drop_idle_leaving(struct sweep *sweep)
{
    static const struct windings none;
    size_t kept = 0;
    for (size_t i = 0; i < sweep->leaving.count; i++)
        if (memcmp(&sweep->segments.items[sweep->leaving.items[i]].step, &none, sizeof none) != 0)
            sweep->leaving.items[kept++] = sweep->leaving.items[i];
    sweep->leaving.count = kept;
}

static void replace_active(struct sweep *sweep, size_t low, size_t high)
{
    number_list *active = &sweep->active;
    const size_t tail = active->count - high;
    const size_t count = low + sweep->leaving.count + tail;
    while (active->count < count)
        LIST_PUSH(sweep->arena, active, NONE);
    if (tail > 0 && high - low != sweep->leaving.count)
        memmove(active->items + count - tail, active->items + high, tail * sizeof(uint32_t));
    for (size_t i = 0; i < sweep->leaving.count; i++)
        active->items[low + i] = sweep->leaving.items[i];
    active->count = count;
}

/* Works out the windings above some active segments, and opens rims along them at a point. Returns
 * the rim's segment if there is just one. */
static struct segment *wind(struct sweep *sweep, size_t low, size_t high, uint32_t point)
{
    struct segment *segments = sweep->segments.items;
    struct windings windings = sweep->base;
    if (low > 0)
        windings = segments[sweep->active.items[low - 1]].above;
    struct segment *only = NULL;
    int rims = 0;
    bool below = point != NONE && shows(sweep, &windings);
    for (size_t i = low; i < high; i++) {
        struct segment *segment = &segments[sweep->active.items[i]];
        add_windings(&windings, &segment->step);
        segment->above = windings;
        const bool above = point != NONE && shows(sweep, &windings);
        segment->rim = above - below;
        segment->opened = point;
        only = segment->rim ? segment : only;
        rims += segment->rim != 0;
        below = above;
    }
    return rims == 1 ? only : NULL;
}

static void close_rim(struct sweep *sweep, const struct segment *segment, uint32_t point)
{
    LIST_PUSH(sweep->arena, &sweep->rims, segment->rim > 0 ? segment->opened : point);
    LIST_PUSH(sweep->arena, &sweep->rims, segment->rim > 0 ? point : segment->opened);
}

/* The first active segment that is not below the point. Sets whether it runs through it. */
static size_t locate(const struct sweep *sweep, uint32_t point, bool *is_on)
{
    size_t low = 0;
    *is_on = false;
    for (size_t high = sweep->active.count; low < high;) {
        const size_t middle = (low + high) / 2;
        const int side = side_of(sweep, &sweep->segments.items[sweep->active.items[middle]], point);
        low = side > 0 ? middle + 1 : low;
        high = side > 0 ? high : middle;
        *is_on |= side == 0;
    }
    return low;
}

static void pass_point(struct sweep *sweep, uint32_t point, uint32_t stop, bool is_among_faces)
{
    const struct segment *segments = sweep->segments.items;
    const size_t had_rims = sweep->rims.count;
    bool is_on;
    const size_t low = locate(sweep, point, &is_on);
    size_t high = low;
    const struct segment *arrived = NULL;
    sweep->leaving.count = 0;
    while (is_on) {
        const uint32_t number = sweep->active.items[high++];
        if (segments[number].rim) {
            arrived = &segments[number];
            close_rim(sweep, arrived, point);
        }
        if (segments[number].ends[1] != stop)
            add_leaving(sweep, number);
        is_on = high < sweep->active.count &&
                side_of(sweep, &segments[sweep->active.items[high]], point) == 0;
    }
    const uint32_t opened = arrived ? arrived->opened : NONE;
    for (uint32_t number = stop == NONE ? NONE : sweep->stops.items[stop].first_start, next;
         number != NONE; number = next) {
        next = segments[number].next;
        add_leaving(sweep, number);
    }
    drop_idle_leaving(sweep);
    replace_active(sweep, low, high);
    struct segment *left =
        wind(sweep, low, low + sweep->leaving.count, is_among_faces ? point : NONE);
    /* A rim that goes straight on needs no corner. */
    if (left && arrived && sweep->rims.count == had_rims + 2 &&
        slope_order(sweep, arrived, left) == 0) {
        sweep->rims.count = had_rims;
        left->opened = opened;
    }
    look_for_crossing(sweep, low);
    if (sweep->leaving.count > 0)
        look_for_crossing(sweep, low + sweep->leaving.count);
}

static void drop_crossings_at(struct sweep *sweep, uint32_t point)
{
    while (sweep->crossings.count > 0 && order_points(sweep, sweep->crossings.items[0], point) == 0)
        pop_crossing(sweep);
}

void sweep_run(struct sweep *sweep)
{
    uint32_t first_own = NONE;
    uint32_t last_own = 0;
    sweep->rims.count = 0;
    sweep->crossings.count = 0;
    sweep->active.count = 0;
    find_stops(sweep);
    attach_segments(sweep, &first_own, &last_own);
    for (uint32_t stop = 0, events = 1; first_own != NONE && stop <= last_own; events++) {
        if (events % EVENTS_BETWEEN_POLLS == 0 && stop_requested(sweep->stop))
            return;
        const uint32_t point = sweep->stops.items[stop].point;
        const uint32_t crossing = sweep->crossings.count ? sweep->crossings.items[0] : NONE;
        const int order = crossing == NONE ? 1 : order_points(sweep, crossing, point);
        if (order <= 0)
            pop_crossing(sweep);
        if (order < 0) {
            drop_crossings_at(sweep, crossing);
            pass_point(sweep, crossing, NONE, stop > first_own);
        } else if (order > 0) {
            /* Before the faces, loops may be incomplete and so the windings wrong. */
            if (stop == first_own)
                wind(sweep, 0, sweep->active.count, NONE);
            pass_point(sweep, point, stop, stop >= first_own);
            stop++;
        }
    }
}
