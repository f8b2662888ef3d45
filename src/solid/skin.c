#include "src/solid/skin.h"

#include "src/mesh/patches.h"
#include "src/model/precision.h"
#include "src/solid/flats.h"
#include "src/solid/flush.h"
#include "src/solid/settle.h"
#include "src/solid/tidy.h"

/* What is finer than this share of a result's size is left out: a few steps of its floats. */
#define GRAIN_SHARE 0x1p-22

enum { MOST_TIDYINGS = 3 };

static void grow_member(void *context, size_t index, struct worker *worker)
{
    const struct surface *surface = context;
    flats_grow(surface, &surface->members[index], worker);
}

static bool trace_surface(struct surface *surface, struct sheets *sheets)
{
    const uint32_t count = surface->member_count;
    if (!surface_for(surface, count, count / 64 + 1, grow_member, surface))
        return false;
    flats_collect(surface);
    return flush_find(surface) && surface_settle(surface) && sheets_trace(surface, sheets);
}

static bool is_intact(const struct surface *surface, const struct member *member, const bool *stays)
{
    return !member_is_cutter(surface, member) && !member->was_inside_out &&
           !member->body->is_stand_in && member->triangle_count > 0 &&
           !memchr(stays + member->first_triangle, false, member->triangle_count);
}

static void include_in_world(struct skin *skin, const struct bounds *box)
{
    const struct surface *surface = skin->surface;
    bounds_include(&skin->bounds, vec3_step(surface->centre, box->low, surface->scale));
    bounds_include(&skin->bounds, vec3_step(surface->centre, box->high, surface->scale));
}

/* Returns how many triangles stay. */
static size_t find_bounds(struct skin *skin, const bool *stays)
{
    const struct surface *surface = skin->surface;
    struct bounds box = bounds_empty();
    size_t count = 0;
    for (size_t i = 0; i < skin->net.corners.count; i++)
        bounds_include(&box, skin->net.corners.items[i].at);
    for (const struct member *member = surface->members;
         member < surface->members + surface->member_count; member++) {
        const struct leaf *leaves = member->leaves.items;
        for (size_t i = 0; i < member->leaves.count; i++) {
            const size_t before = count;
            for (uint32_t k = 0; k < leaves[i].count; k++)
                count += stays[leaves[i].first + k];
            if (count > before && !member->body->is_intact)
                box = bounds_union(&box, &leaves[i].bounds);
        }
    }
    if (!bounds_is_empty(&box))
        include_in_world(skin, &box);
    return count;
}

static double grain_of(const struct skin *skin)
{
    if (bounds_is_empty(&skin->bounds))
        return 0;
    const struct bounds stored =
        bounds_moved(&skin->bounds, vec3_scale(patches_origin(&skin->bounds), -1));
    return GRAIN_SHARE * greatest_coordinate(&stored) / skin->surface->scale;
}

struct filling {
    struct skin *skin;
    double grain;
    number_list faces;
    struct bins edges; /* by face */
};

static void fill_one(void *context, size_t index, struct worker *worker)
{
    const struct filling *job = context;
    const uint32_t face = job->faces.items[index];
    const uint32_t first = job->edges.starts[face];
    const uint32_t count = job->edges.starts[face + 1] - first;
    job->skin->faces[face] =
        count > 0 ? face_fill(&job->skin->net, worker, &job->edges.items[first], count, job->grain)
                  : (struct filled_face){0};
}

static bool fill_changed_faces(struct skin *skin, double grain)
{
    const struct net *net = &skin->net;
    struct arena *arena = skin->surface->scratch;
    struct net_face *faces = net->faces.items;
    uint32_t *face_of = LIST_ROOM(arena, uint32_t, net->edges.count);
    for (size_t i = 0; i < net->edges.count; i++) {
        const uint32_t face = net->edges.items[i].face;
        face_of[i] = face != NONE && faces[face].has_changed ? face : NONE;
    }
    struct filling job = {skin, grain,
                          .edges = bins_fill(arena, face_of, net->edges.count, net->faces.count)};
    for (uint32_t i = 0; i < net->faces.count; i++) {
        if (faces[i].has_changed)
            ARRAY_PUSH(arena, &job.faces, i);
        else
            skin->faces[i].has_sliver = false; /* tidying did not help it */
        faces[i].has_changed = false;
    }
    const bool is_filled =
        surface_for(skin->surface, job.faces.count, job.faces.count / 4096 + 1, fill_one, &job);
    arena_free(arena);
    return is_filled;
}

/* Few faces need tidying, and their triangles show which. */
static bool fill_faces(struct skin *skin, double grain)
{
    struct net *net = &skin->net;
    skin->faces = ARENA_ARRAY(skin->surface->arena, struct filled_face, net->faces.count);
    bool *is_untidy = LIST_ROOM(skin->surface->arena, bool, net->faces.count);
    for (int round = 0; round > 0 || net->edges.count > 0; round++) {
        net_straighten(net, grain);
        if (!fill_changed_faces(skin, grain))
            return false;
        for (size_t i = 0; i < net->faces.count; i++)
            is_untidy[i] = skin->faces[i].has_sliver;
        if (round == MOST_TIDYINGS || !memchr(is_untidy, true, net->faces.count))
            break;
        if (!net_tidy(net, is_untidy, grain))
            return false;
    }
    return true;
}

static void add_triangle(struct skin *skin, struct skin_triangle triangle)
{
    const uint32_t *at = triangle.corners;
    if (at[0] != at[1] && at[1] != at[2] && at[2] != at[0])
        skin->triangles.items[skin->triangles.count++] = triangle;
}

static void add_staying(struct skin *skin, const struct member *member, const bool *stays)
{
    const struct surface *surface = skin->surface;
    const bool is_cutter = member_is_cutter(surface, member);
    for (uint32_t i = member->first_triangle; i < member->first_triangle + member->triangle_count;
         i++) {
        if (!stays[i])
            continue;
        struct skin_triangle triangle = {.like = i, .face = NONE};
        for (int k = 0; k < 3; k++) {
            const uint32_t vertex = surface->space.triangles[i].corners[is_cutter ? 2 - k : k];
            const uint32_t corner = skin->net.corner_of[vertex];
            triangle.corners[k] = corner == NONE ? vertex : surface->vertex_count + corner;
        }
        add_triangle(skin, triangle);
    }
}

static void gather_triangles(struct skin *skin, const bool *stays, size_t staying)
{
    const struct surface *surface = skin->surface;
    size_t count = staying;
    for (size_t i = 0; i < skin->net.faces.count; i++)
        count += skin->faces[i].count;
    skin->triangles.items = LIST_ROOM(surface->arena, struct skin_triangle, count);
    for (uint32_t i = 0; i < surface->member_count; i++)
        if (!surface->members[i].body->is_intact)
            add_staying(skin, &surface->members[i], stays);
    for (uint32_t face = 0; face < skin->net.faces.count; face++) {
        for (uint32_t i = 0; i < skin->faces[face].count; i++) {
            struct skin_triangle triangle = {.like = skin->net.faces.items[face].like,
                                             .face = face};
            for (int k = 0; k < 3; k++)
                triangle.corners[k] =
                    surface->vertex_count + skin->faces[face].triangles[i].corners[k];
            add_triangle(skin, triangle);
        }
    }
}

/* Connected triangles. */
struct shell {
    struct vec3 hub;
    double volume; /* negative for a hollow */
    double area;
    bool is_cut;
};

struct shells {
    uint32_t *of_point;
    struct shell *items;
    uint32_t count;
};

static struct shells find_shells(const struct skin *skin)
{
    struct arena *arena = skin->surface->arena;
    const struct skin_triangle *triangles = skin->triangles.items;
    uint32_t *sets = list_of_none(arena, skin_point_count(skin));
    for (size_t i = 0; i < skin->triangles.count; i++) {
        const uint32_t *at = triangles[i].corners;
        for (int k = 0; k < 3; k++)
            sets[at[k]] = MIN(sets[at[k]], at[k]);
        sets_join(sets, at[0], at[1]);
        sets_join(sets, at[0], at[2]);
    }
    struct shells shells = {sets, .count = sets_number(sets, skin_point_count(skin))};
    shells.items = ARENA_ARRAY(arena, struct shell, shells.count);
    for (size_t i = 0; i < skin->triangles.count; i++) {
        const uint32_t *at = triangles[i].corners;
        const struct vec3 points[3] = {skin_point(skin, at[0]), skin_point(skin, at[1]),
                                       skin_point(skin, at[2])};
        struct shell *shell = &shells.items[sets[at[0]]];
        if (shell->area == 0)
            shell->hub = points[0];
        const struct vec3 cross = triangle_cross(points);
        shell->volume += vec3_dot(cross, vec3_subtract(points[0], shell->hub)) / 6;
        shell->area += vec3_length(cross) / 2;
        shell->is_cut |= triangles[i].face != NONE;
    }
    return shells;
}

/* A hollow has to be in one mesh with the solid around it. */
static void take_in_solids_around(struct skin *skin, struct vec3 hollow, const bool *stays)
{
    const struct surface *surface = skin->surface;
    const struct bounds place = {hollow, hollow};
    struct box_search search = {.tree = &surface->tree};
    for (uint32_t i; box_search_next(&search, &place, &i);) {
        const struct member *member = &surface->members[i];
        if (!member->body->is_intact || !boxes_meet(&member->bounds, &place))
            continue;
        member->body->is_intact = false;
        include_in_world(skin, &member->bounds);
        add_staying(skin, member, stays);
    }
}

static bool is_speck(const struct shell *shell, double thickness)
{
    return shell->is_cut && fabs(shell->volume) <= thickness * shell->area / 2;
}

/* Drops the specks that are left where solids only touch, and measures the rest. */
static void judge_shells(struct skin *skin, const bool *stays, double grain)
{
    const struct surface *surface = skin->surface;
    double least_tolerance = surface->most_tolerance;
    for (uint32_t i = 0; i < surface->member_count; i++)
        least_tolerance = MIN(least_tolerance, surface->members[i].tolerance);
    const double thickness = MAX(grain, least_tolerance) / 2;
    const struct shells shells = find_shells(skin);
    struct skin_triangle *triangles = skin->triangles.items;
    size_t kept = 0;
    for (size_t i = 0; i < skin->triangles.count; i++)
        if (!is_speck(&shells.items[shells.of_point[triangles[i].corners[0]]], thickness))
            triangles[kept++] = triangles[i];
    skin->triangles.count = kept;
    for (const struct shell *shell = shells.items; shell < shells.items + shells.count; shell++) {
        if (is_speck(shell, thickness))
            continue;
        skin->measures.volume += shell->volume * surface->scale * surface->scale * surface->scale;
        skin->measures.area += shell->area * surface->scale * surface->scale;
        skin->measures.pieces += shell->volume > 0;
        if (shell->volume < 0)
            take_in_solids_around(skin, shell->hub, stays);
    }
}

bool skin_make(struct surface *surface, bool leaves_intact, struct skin *skin)
{
    *skin = (struct skin){surface, .bounds = bounds_empty()};
    struct sheets sheets;
    if (!trace_surface(surface, &sheets) || !net_weave(surface, &sheets, &skin->net))
        return false;
    for (uint32_t i = 0; leaves_intact && i < surface->member_count; i++)
        surface->members[i].body->is_intact =
            is_intact(surface, &surface->members[i], sheets.stays);
    const size_t staying = find_bounds(skin, sheets.stays);
    const double grain = grain_of(skin);
    if (!fill_faces(skin, grain))
        return false;
    surface_end_step(surface);
    gather_triangles(skin, sheets.stays, staying);
    judge_shells(skin, sheets.stays, grain);
    return true;
}
