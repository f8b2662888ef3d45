#include "src/solid/fill.h"

#include "src/solid/delaunay.h"

#include <assert.h>

/* An edge of the face, between spots. */
struct rail {
    uint32_t left;
    uint32_t right;
    uint32_t next_starting; /* at the same spot */
    uint32_t next_ending;
    uint32_t band;
    bool is_lower; /* the face is above it */
};

/* A spot on the front, behind which all is filled. */
struct post {
    uint32_t spot;
    uint32_t up;
    uint32_t down;
    uint32_t seam; /* between it and the one above; NONE along the rim */
};

/* Part of the face that the sweep is passing through. Its front joins the rails' left ends. */
struct band {
    uint32_t lower; /* rails; NONE once one has ended */
    uint32_t upper;
    uint32_t bottom; /* posts */
    uint32_t top;
    uint32_t newest;
};

struct filler {
    struct arena *arena;
    uint32_t *spot_of; /* by corner; valid only if the spot agrees */
    keyed_list order;  /* the corner of each spot */
    keyed_list spare;
    number_list first_starting; /* by spot */
    number_list first_ending;
    ARRAY(struct rail) rails;
    ARRAY(struct post) posts;
    ARRAY(struct band) bands;
    number_list active; /* bands, from the lowest */
    number_list seams;  /* for each, the edge of the first triangle to have it */
    number_list starts; /* rails at one spot */
    number_list lowers; /* bands there that lack an upper rail */
    number_list uppers;
    struct flat_mesh mesh;
};

static double turn(const struct filler *filler, uint32_t a, uint32_t b, uint32_t c)
{
    return spots_turn(filler->mesh.spots.items, a, b, c);
}

static uint32_t new_seam(struct filler *filler)
{
    LIST_PUSH(filler->arena, &filler->seams, NONE);
    return (uint32_t)filler->seams.count - 1;
}

static uint32_t new_post(struct filler *filler, struct post post)
{
    LIST_PUSH(filler->arena, &filler->posts, post);
    return (uint32_t)filler->posts.count - 1;
}

static void add_side(struct filler *filler, uint32_t spot, uint32_t seam)
{
    struct flat_mesh *mesh = &filler->mesh;
    const uint32_t side = (uint32_t)mesh->sides.count;
    const uint32_t twin = seam == NONE ? NONE : filler->seams.items[seam];
    LIST_PUSH(filler->arena, &mesh->sides, (struct flat_side){spot, twin});
    if (twin != NONE)
        mesh->sides.items[twin].twin = side;
    else if (seam != NONE)
        filler->seams.items[seam] = side;
}

/* Takes a post off the front, if the triangle there is the right way round or has to be made. */
static bool clip(struct filler *filler, uint32_t middle, bool is_forced)
{
    const struct post post = filler->posts.items[middle];
    if (post.up == NONE || post.down == NONE)
        return false;
    struct post *up = &filler->posts.items[post.up];
    struct post *down = &filler->posts.items[post.down];
    if (!is_forced && turn(filler, up->spot, post.spot, down->spot) <= 0)
        return false;
    const uint32_t seam = new_seam(filler);
    add_side(filler, up->spot, post.seam);
    add_side(filler, post.spot, down->seam);
    add_side(filler, down->spot, seam);
    up->down = post.down;
    down->up = post.up;
    down->seam = seam;
    return true;
}

static void extend_top(struct filler *filler, struct band *band, uint32_t spot, uint32_t seam,
                       bool closes)
{
    const uint32_t post = new_post(filler, (struct post){spot, NONE, band->top, NONE});
    filler->posts.items[band->top].up = post;
    filler->posts.items[band->top].seam = seam;
    band->top = post;
    band->newest = post;
    while (clip(filler, filler->posts.items[post].down, closes))
        continue;
}

static void extend_bottom(struct filler *filler, struct band *band, uint32_t spot, uint32_t seam)
{
    const uint32_t post = new_post(filler, (struct post){spot, band->bottom, NONE, seam});
    filler->posts.items[band->bottom].down = post;
    band->bottom = post;
    band->newest = post;
    while (clip(filler, filler->posts.items[post].up, false))
        continue;
}

static uint32_t new_band(struct filler *filler, struct band band)
{
    LIST_PUSH(filler->arena, &filler->bands, band);
    return (uint32_t)filler->bands.count - 1;
}

/* The first active band that does not lie below the spot. */
static size_t locate(const struct filler *filler, uint32_t spot)
{
    size_t low = 0;
    for (size_t high = filler->active.count; low < high;) {
        const size_t middle = (low + high) / 2;
        const struct rail *upper =
            &filler->rails.items[filler->bands.items[filler->active.items[middle]].upper];
        if (turn(filler, upper->left, upper->right, spot) > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Looks outward from a place, which it keeps pointing at the same gap. */
static void deactivate(struct filler *filler, uint32_t band, size_t *place)
{
    number_list *active = &filler->active;
    for (size_t step = 0;; step++) {
        assert(step <= 2 * active->count + 1);
        const size_t at = step % 2 ? *place - step / 2 - 1 : *place + step / 2;
        if (at >= active->count || active->items[at] != band)
            continue;
        memmove(active->items + at, active->items + at + 1, (--active->count - at) * sizeof band);
        *place -= at < *place;
        return;
    }
}

static void activate(struct filler *filler, uint32_t band, size_t place)
{
    number_list *active = &filler->active;
    LIST_PUSH(filler->arena, active, band);
    memmove(active->items + place + 1, active->items + place,
            (active->count - 1 - place) * sizeof band);
    active->items[place] = band;
}

static void end_rails(struct filler *filler, uint32_t spot, size_t *place)
{
    const struct rail *rails = filler->rails.items;
    for (uint32_t i = filler->first_ending.items[spot]; i != NONE; i = rails[i].next_ending) {
        struct band *band = &filler->bands.items[rails[i].band];
        if (band->lower == NONE)
            continue;
        const bool loses_lower = rails[band->lower].right == spot;
        const bool loses_upper = rails[band->upper].right == spot;
        deactivate(filler, rails[i].band, place);
        if (loses_upper)
            extend_top(filler, band, spot, NONE, loses_lower);
        else
            extend_bottom(filler, band, spot, NONE);
        if (loses_lower != loses_upper)
            LIST_PUSH(filler->arena, loses_upper ? &filler->lowers : &filler->uppers,
                      rails[i].band);
        band->lower = loses_lower ? NONE : band->lower;
    }
}

/* Parts a band along a seam from its newest post to a spot inside it. */
static void part_band(struct filler *filler, uint32_t spot, size_t *place)
{
    const uint32_t number = filler->active.items[MIN(*place, filler->active.count - 1)];
    deactivate(filler, number, place);
    const struct band whole = filler->bands.items[number];
    const uint32_t copy = new_post(filler, filler->posts.items[whole.newest]);
    struct post *posts = filler->posts.items;
    posts[copy].down = NONE;
    if (posts[copy].up != NONE)
        posts[posts[copy].up].down = copy;
    const uint32_t upper =
        new_band(filler, (struct band){NONE, whole.upper, copy,
                                       whole.top == whole.newest ? copy : whole.top, copy});
    const uint32_t seam = new_seam(filler);
    filler->bands.items[number].top = whole.newest;
    extend_top(filler, &filler->bands.items[number], spot, seam, false);
    extend_bottom(filler, &filler->bands.items[upper], spot, seam);
    LIST_PUSH(filler->arena, &filler->lowers, number);
    LIST_PUSH(filler->arena, &filler->uppers, upper);
}

static void list_starts(struct filler *filler, uint32_t spot)
{
    const struct rail *rails = filler->rails.items;
    filler->starts.count = 0;
    for (uint32_t i = filler->first_starting.items[spot]; i != NONE; i = rails[i].next_starting) {
        LIST_PUSH(filler->arena, &filler->starts, i);
        uint32_t *starts = filler->starts.items;
        size_t at = filler->starts.count - 1;
        for (; at > 0 && turn(filler, spot, rails[starts[at - 1]].right, rails[i].right) < 0; at--)
            starts[at] = starts[at - 1];
        starts[at] = i;
    }
}

static uint32_t band_of_rail(struct filler *filler, uint32_t rail)
{
    const uint32_t post =
        new_post(filler, (struct post){filler->rails.items[rail].left, NONE, NONE, NONE});
    return new_band(filler, (struct band){rail, rail, post, post, post});
}

/* The first has the lower rail, and ends at the top in the spot with which the second begins. */
static void join_bands(struct filler *filler, uint32_t number, uint32_t second)
{
    struct band *band = &filler->bands.items[number];
    const struct band *upper = &filler->bands.items[second];
    struct post *posts = filler->posts.items;
    const struct post same = posts[upper->bottom];
    band->newest = band->top;
    band->upper = upper->upper;
    if (same.up != NONE) {
        posts[band->top].up = same.up;
        posts[band->top].seam = same.seam;
        posts[same.up].down = band->top;
        band->top = upper->top;
    }
    filler->rails.items[band->lower].band = number;
    filler->rails.items[band->upper].band = number;
}

/* The usual case: one rail takes over from another. */
static bool pass_along(struct filler *filler, uint32_t spot)
{
    struct rail *rails = filler->rails.items;
    const uint32_t ending = filler->first_ending.items[spot];
    const uint32_t starting = filler->first_starting.items[spot];
    if (ending == NONE || starting == NONE || rails[ending].next_ending != NONE ||
        rails[starting].next_starting != NONE)
        return false;
    struct band *band = &filler->bands.items[rails[ending].band];
    rails[starting].band = rails[ending].band;
    if (rails[starting].is_lower) {
        band->lower = starting;
        extend_bottom(filler, band, spot, NONE);
    } else {
        band->upper = starting;
        extend_top(filler, band, spot, NONE, false);
    }
    return true;
}

/* As many edges leave a spot as reach it, so lower and upper rails always pair off. */
static void pass_spot(struct filler *filler, uint32_t spot)
{
    size_t place = locate(filler, spot);
    filler->lowers.count = 0;
    filler->uppers.count = 0;
    end_rails(filler, spot, &place);
    list_starts(filler, spot);
    if (filler->starts.count > 0 && !filler->rails.items[filler->starts.items[0]].is_lower &&
        filler->lowers.count + filler->uppers.count == 0 && filler->active.count > 0)
        part_band(filler, spot, &place);
    const size_t old_uppers = filler->uppers.count;
    for (size_t i = 0; i < filler->starts.count; i++) {
        const uint32_t rail = filler->starts.items[i];
        const uint32_t band = band_of_rail(filler, rail);
        LIST_PUSH(filler->arena,
                  filler->rails.items[rail].is_lower ? &filler->lowers : &filler->uppers, band);
    }
    const size_t count = filler->lowers.count;
    assert(count == filler->uppers.count);
    for (size_t i = 0; i < count; i++) {
        join_bands(filler, filler->lowers.items[i], filler->uppers.items[(i + old_uppers) % count]);
        activate(filler, filler->lowers.items[i], place + i);
    }
}

static struct vec3 face_normal(const struct net *net, const uint32_t *edges, uint32_t count)
{
    const struct rim_corner *corners = net->corners.items;
    const struct vec3 hub = corners[net->edges.items[edges[0]].low].at;
    struct vec3 sum = vec3(0, 0, 0);
    for (uint32_t i = 0; i < count; i++) {
        const struct net_edge *edge = &net->edges.items[edges[i]];
        sum = vec3_step(sum,
                        vec3_cross(vec3_subtract(corners[edge->low].at, hub),
                                   vec3_subtract(corners[edge->high].at, hub)),
                        edge->runs);
    }
    return vec3_unit(sum);
}

static void note_corner(struct filler *filler, uint32_t corner)
{
    const uint32_t spot = filler->spot_of[corner];
    if (spot < filler->order.count && filler->order.items[spot].item == corner)
        return;
    filler->spot_of[corner] = (uint32_t)filler->order.count;
    LIST_PUSH(filler->arena, &filler->order, (struct keyed){0, corner});
}

/* Numbers the face's corners by x and then y, as seen from outside. */
static void place_spots(struct filler *filler, const struct net *net, struct vec3 normal)
{
    const int depth = dominant_axis(normal);
    const int axes[2] = {(depth + (normal.at[depth] < 0 ? 2 : 1)) % 3,
                         (depth + (normal.at[depth] < 0 ? 1 : 2)) % 3};
    struct keyed *order = filler->order.items;
    const size_t count = filler->order.count;
    for (int pass = 1; pass >= 0; pass--) {
        for (size_t i = 0; i < count; i++)
            order[i].key = key_of_number(net->corners.items[order[i].item].at.at[axes[pass]]);
        keyed_sort(filler->arena, order, count, &filler->spare);
    }
    LIST_RESET(filler->arena, &filler->mesh.spots, count);
    LIST_RESET(filler->arena, &filler->first_starting, count);
    LIST_RESET(filler->arena, &filler->first_ending, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct vec3 *at = &net->corners.items[order[i].item].at;
        filler->mesh.spots.items[i] = (struct spot){at->at[axes[0]], at->at[axes[1]]};
        filler->spot_of[order[i].item] = i;
        filler->first_starting.items[i] = NONE;
        filler->first_ending.items[i] = NONE;
    }
}

static void add_rails(struct filler *filler, const struct net_edge *edge)
{
    const uint32_t from = filler->spot_of[edge->runs > 0 ? edge->low : edge->high];
    const uint32_t to = filler->spot_of[edge->runs > 0 ? edge->high : edge->low];
    uint32_t *starting = &filler->first_starting.items[MIN(from, to)];
    uint32_t *ending = &filler->first_ending.items[MAX(from, to)];
    for (int32_t i = 0; i < MAX(edge->runs, -edge->runs); i++) {
        LIST_PUSH(filler->arena, &filler->rails,
                  (struct rail){MIN(from, to), MAX(from, to), *starting, *ending, NONE, from < to});
        *starting = (uint32_t)filler->rails.count - 1;
        *ending = *starting;
    }
}

static struct filler *empty_filler(const struct net *net, struct worker *worker)
{
    if (!worker->filler) {
        worker->filler = ARENA_NEW(&worker->tools, struct filler);
        worker->filler->arena = &worker->tools;
        worker->filler->spot_of = ARENA_ARRAY(&worker->tools, uint32_t, net->corners.count);
    }
    struct filler *filler = worker->filler;
    filler->order.count = 0;
    filler->rails.count = 0;
    filler->posts.count = 0;
    filler->bands.count = 0;
    filler->seams.count = 0;
    filler->mesh.sides.count = 0;
    return filler;
}

struct filled_face face_fill(const struct net *net, struct worker *worker, const uint32_t *edges,
                             uint32_t count, double grain)
{
    struct filler *filler = empty_filler(net, worker);
    struct filled_face face = {.normal = face_normal(net, edges, count)};
    for (uint32_t i = 0; i < count; i++) {
        note_corner(filler, net->edges.items[edges[i]].low);
        note_corner(filler, net->edges.items[edges[i]].high);
    }
    place_spots(filler, net, face.normal);
    for (uint32_t i = 0; i < count; i++)
        add_rails(filler, &net->edges.items[edges[i]]);
    for (uint32_t spot = 0; spot < filler->order.count; spot++)
        if (!pass_along(filler, spot))
            pass_spot(filler, spot);
    assert(filler->active.count == 0);
    flat_mesh_improve(filler->arena, &filler->mesh, net->surface->stop);

    const struct flat_side *sides = filler->mesh.sides.items;
    face.count = (uint32_t)filler->mesh.sides.count / 3;
    face.triangles = LIST_ROOM(&worker->arena, struct space_triangle, face.count);
    for (uint32_t i = 0; i < 3 * face.count; i++)
        face.triangles[i / 3].corners[i % 3] = filler->order.items[sides[i].from].item;
    face.has_sliver = flat_mesh_has_sliver(&filler->mesh, 2 * grain);
    return face;
}
