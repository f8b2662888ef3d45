#include "src/solid/dress.h"

#include "src/mesh/patches.h"

enum { PORTION_TRIANGLES = 2048, FEW_TRIANGLES = 8 };

/* Triangles from one source, all smooth or all not, that one task makes into patches. */
struct portion {
    const uint32_t *triangles;
    uint32_t count;
    bool is_smooth;
    enum patch_start start;
    struct model model;
};

struct dressing {
    const struct skin *skin;
    const struct geometry_pool *pool;
    struct vec3 origin;
    uint32_t *flat_counts; /* by face */
    ARRAY(struct portion) portions;
};

static struct geometry *own_geometry(const struct geometry_pool *pool)
{
    return &pool->geometries[pool_this_thread(pool->pool)];
}

static bool is_smooth(const struct skin *skin, const struct skin_triangle *triangle)
{
    const struct surface *surface = skin->surface;
    const struct facet *facet = &surface->facets[triangle->like];
    if (triangle->face == NONE)
        return facet->normals[0] != NONE;
    return triangle->face < surface->face_count && facet->flat->is_bent;
}

static struct vec3 corner_normal(const struct surface *surface, uint32_t triangle, int corner)
{
    const float *normal = surface->normals[surface->facets[triangle].normals[corner]];
    return vec3(normal[0], normal[1], normal[2]);
}

/* The triangle of a face that a point lies furthest inside, and its share of each corner. */
struct footing {
    uint32_t triangle;
    double shares[3];
    double least;
};

static void try_footing(const struct surface *surface, uint32_t triangle, struct vec3 at,
                        struct footing *best)
{
    if (surface->facets[triangle].normals[0] == NONE)
        return;
    struct vec3 points[3];
    triangle_points(surface, triangle, points);
    const struct vec3 cross = triangle_cross(points);
    const double square = vec3_dot(cross, cross);
    if (square == 0)
        return;
    struct footing footing = {triangle, .least = INFINITY};
    for (int i = 0; i < 3; i++) {
        const struct vec3 part[3] = {at, points[(i + 1) % 3], points[(i + 2) % 3]};
        footing.shares[i] = vec3_dot(triangle_cross(part), cross) / square;
        footing.least = MIN(footing.least, footing.shares[i]);
    }
    if (footing.least > best->least)
        *best = footing;
}

static void search_member(const struct surface *surface, const struct member *member, uint32_t face,
                          const struct bounds *around, struct footing *best)
{
    struct box_search search = {.tree = &member->tree};
    for (uint32_t number; box_search_next(&search, around, &number);) {
        const struct leaf *leaf = &member->leaves.items[number];
        if (!boxes_meet(&leaf->bounds, around))
            continue;
        for (uint32_t i = leaf->first; i < leaf->first + leaf->count; i++)
            if (surface->facets[i].flat && surface->facets[i].flat->face == face)
                try_footing(surface, i, bounds_centre(around), best);
    }
}

static struct footing find_footing(const struct dressing *dressing,
                                   const struct skin_triangle *triangle, struct vec3 at)
{
    const struct surface *surface = dressing->skin->surface;
    const struct flat *flat = surface->facets[triangle->like].flat;
    struct footing best = {NONE, .least = -INFINITY};
    if (dressing->flat_counts[triangle->face] == 1 && flat->triangles.count <= FEW_TRIANGLES) {
        for (uint32_t i = 0; i < flat->triangles.count; i++)
            try_footing(surface, flat->triangles.items[i], at, &best);
        return best;
    }
    const struct bounds around =
        box_widened(&(struct bounds){at, at}, surface->slack + 16 * surface->most_tolerance);
    struct box_search search = {.tree = &surface->tree};
    for (uint32_t i; box_search_next(&search, &around, &i);)
        search_member(surface, &surface->members[i], triangle->face, &around, &best);
    return best;
}

static struct vec3 outward(const struct surface *surface, uint32_t triangle, struct vec3 normal)
{
    return member_is_cutter(surface, member_of(surface, triangle)) ? vec3_scale(normal, -1)
                                                                   : normal;
}

static struct vec3 normal_in_face(const struct dressing *dressing,
                                  const struct skin_triangle *triangle, uint32_t point)
{
    const struct surface *surface = dressing->skin->surface;
    const struct footing footing =
        find_footing(dressing, triangle, skin_point(dressing->skin, point));
    if (footing.triangle == NONE)
        return dressing->skin->faces[triangle->face].normal;
    struct vec3 sum = vec3(0, 0, 0);
    for (int i = 0; i < 3; i++)
        sum =
            vec3_step(sum, corner_normal(surface, footing.triangle, i), MAX(footing.shares[i], 0));
    return outward(surface, footing.triangle, vec3_unit(sum));
}

/* The mesh's points, by the skin's point and the face that has it. */
struct point_table {
    struct keyed *entries;
    size_t mask;
};

static struct keyed *table_entry(const struct point_table *table, uint32_t point, uint32_t variant)
{
    const uint64_t key = (uint64_t)variant << 32 | point;
    size_t place = (size_t)(key * 0x9e3779b97f4a7c15 >> 40) & table->mask;
    while (table->entries[place].item != NONE && table->entries[place].key != key)
        place = (place + 1) & table->mask;
    table->entries[place].key = key;
    return &table->entries[place];
}

static struct vec3 normal_at(const struct dressing *dressing, const struct skin_triangle *triangle,
                             int corner)
{
    const struct surface *surface = dressing->skin->surface;
    if (triangle->face != NONE)
        return normal_in_face(dressing, triangle, triangle->corners[corner]);
    const bool is_cutter = member_is_cutter(surface, member_of(surface, triangle->like));
    return vec3_scale(corner_normal(surface, triangle->like, is_cutter ? 2 - corner : corner),
                      is_cutter ? -1 : 1);
}

/* Triangles share a point if they shade it alike. */
static uint32_t mesh_point(const struct dressing *dressing, const struct point_table *table,
                           struct mesh *mesh, const struct skin_triangle *triangle, int corner,
                           bool has_normal)
{
    const uint32_t point = triangle->corners[corner];
    const struct vec3 normal = has_normal ? normal_at(dressing, triangle, corner) : vec3(0, 0, 0);
    for (uint32_t variant = 0;; variant++) {
        struct keyed *entry = table_entry(table, point, MIN(variant, FEW_TRIANGLES));
        if (entry->item != NONE &&
            (!has_normal || vec3_dot(mesh->normals.items[entry->item], normal) > 1 - 1e-6))
            return entry->item;
        if (entry->item != NONE && variant < FEW_TRIANGLES)
            continue;
        entry->item = (uint32_t)mesh->points.count;
        mesh->points.items[mesh->points.count++] = skin_world_point(dressing->skin, point);
        if (has_normal)
            mesh->normals.items[mesh->normals.count++] = normal;
        return entry->item;
    }
}

/* The part of its old triangle's decal that a new one covers. */
static struct decal decal_for(const struct body *body, const struct mesh *mesh,
                              const struct triangle *made)
{
    const struct placed_primitive *placed = &body->primitives[made->rgba / PATCH_MAX_TRIANGLES];
    const uint32_t number = made->rgba % PATCH_MAX_TRIANGLES;
    const struct patch *patch = placed->primitive.patch;
    const struct decal decal = placed_decal(placed, number);
    struct vec3 old[3];
    for (int i = 0; i < 3; i++)
        old[i] = linear_apply(&placed->linear, patch_point(patch, patch->triangles[number][i]));
    const struct vec3 cross = triangle_cross(old);
    const double square = vec3_dot(cross, cross);
    if (square == 0)
        return decal;
    double shares[3][3];
    for (int corner = 0; corner < 3; corner++) {
        const struct vec3 at =
            vec3_subtract(mesh->points.items[made->corners[corner]], placed->primitive.origin);
        for (int i = 0; i < 3; i++) {
            const struct vec3 part[3] = {at, old[(i + 1) % 3], old[(i + 2) % 3]};
            shares[corner][i] = vec3_dot(triangle_cross(part), cross) / square;
        }
    }
    return decal_within(&decal, shares);
}

static void carry_decals(const struct body *body, struct mesh *mesh)
{
    mesh->decals = ARENA_ARRAY(mesh->arena, struct decal, mesh->triangles.count);
    for (uint32_t i = 0; i < mesh->triangles.count; i++) {
        mesh->decals[i] = decal_for(body, mesh, &mesh->triangles.items[i]);
        mesh->triangles.items[i].rgba = i;
    }
}

static void dress_portion(void *context, size_t index, struct worker *worker)
{
    const struct dressing *dressing = context;
    const struct skin *skin = dressing->skin;
    const struct surface *surface = skin->surface;
    struct portion *portion = &dressing->portions.items[index];
    const size_t most = 3 * (size_t)portion->count;
    const struct point_table table = {
        LIST_ROOM(&worker->scratch, struct keyed, table_size_for(most)), table_size_for(most) - 1};
    memset(table.entries, 0xff, (table.mask + 1) * sizeof *table.entries);
    const uint32_t source =
        surface->facets[skin->triangles.items[portion->triangles[0]].like].source;
    struct primitive like = *surface->sources[source].primitive;
    like.origin = dressing->origin;
    struct mesh mesh = {&worker->scratch, .is_resolved = true,
                        .has_colours = look_coat(like.look) == COAT_TRIANGLES};
    /* Triangles that stay come first, in the order of their old patches. */
    mesh.is_in_order = skin->triangles.items[portion->triangles[portion->count - 1]].face == NONE;
    mesh_reserve(&mesh, (double)most, portion->count);
    LIST_RESET(&worker->scratch, &mesh.normals, portion->is_smooth ? most : 0);
    mesh.normals.count = 0;
    for (uint32_t i = 0; i < portion->count; i++) {
        const struct skin_triangle *triangle = &skin->triangles.items[portion->triangles[i]];
        struct triangle *made = &mesh.triangles.items[mesh.triangles.count++];
        made->rgba = surface->facets[triangle->like].rgba;
        for (int k = 0; k < 3; k++)
            made->corners[k] = mesh_point(dressing, &table, &mesh, triangle, k, portion->is_smooth);
    }
    if (source_has_decals(&surface->sources[source]))
        carry_decals(surface->members[surface->sources[source].member].body, &mesh);
    portion->model = mesh_stretch(own_geometry(dressing->pool), &mesh, &like, portion->start);
    arena_free(&worker->scratch);
}

/* Which triangles share a patch must not depend on the makers, which picking changes. */
static void share_out(struct dressing *dressing)
{
    const struct skin *skin = dressing->skin;
    const struct surface *surface = skin->surface;
    uint32_t *stretch_of = LIST_ROOM(surface->arena, uint32_t, skin->triangles.count);
    for (size_t i = 0; i < skin->triangles.count; i++) {
        const struct skin_triangle *triangle = &skin->triangles.items[i];
        stretch_of[i] = 2 * surface->facets[triangle->like].source + is_smooth(skin, triangle);
    }
    const uint32_t count = 2 * surface->source_count;
    const struct bins bins = bins_fill(surface->arena, stretch_of, skin->triangles.count, count);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t at = bins.starts[i]; at < bins.starts[i + 1]; at += PORTION_TRIANGLES) {
            const enum patch_start start = at == 0                ? PATCH_STARTS_MESH
                                           : at == bins.starts[i] ? PATCH_STARTS_STRETCH
                                                                  : PATCH_GOES_ON;
            ARRAY_PUSH(surface->arena, &dressing->portions,
                       (struct portion){&bins.items[at],
                                        MIN(bins.starts[i + 1] - at, PORTION_TRIANGLES), i % 2,
                                        .start = start});
        }
    }
}

bool skin_dress(const struct skin *skin, const struct geometry_pool *pool, struct model *model)
{
    const struct surface *surface = skin->surface;
    *model = model_empty();
    if (skin->triangles.count == 0)
        return true;
    struct dressing dressing = {skin, pool, patches_origin(&skin->bounds),
                                .flat_counts =
                                    ARENA_ARRAY(surface->arena, uint32_t, surface->face_count)};
    for (size_t i = 0; i < surface->flats.count; i++)
        dressing.flat_counts[surface->flats.items[i]->face]++;
    share_out(&dressing);
    if (!surface_for(surface, dressing.portions.count, 1, dress_portion, &dressing))
        return false;
    struct model_joiner joiner;
    model_joiner_start(&joiner, own_geometry(pool));
    for (size_t i = 0; i < dressing.portions.count; i++)
        model_joiner_add(&joiner, &dressing.portions.items[i].model);
    *model = model_joiner_finish(&joiner);
    return true;
}
