#include "src/io/gltf_nodes.h"

#include "src/model/names.h"
#include "src/model/precision.h"

#include <string.h>

/* Without instancing each is a node, and other programs open more of those only slowly. */
enum { MOST_LOOSE_BOXES = 1 << 16 };

/* `map`, which may be NULL, is applied after the piece's own. */
static struct gltf_piece placed_piece(struct arena *arena, struct gltf_piece piece,
                                      const struct affine *map)
{
    if (map && piece.map) {
        const struct affine both = affine_multiply(map, piece.map);
        map = arena_copy(arena, &both, sizeof both);
    }
    piece.map = map ? map : piece.map;
    return piece;
}

/* A mesh for each cell of what is not left out. Without a name, it takes its procedure's. */
static void add_own_meshes(struct gltf *gltf, struct placed_part content, appearances left_out,
                           const char *name, gltf_pieces *pieces)
{
    struct arena *arena = &gltf->writer->arena;
    struct gltf_cell cells[GLTF_MOST_CELLS];
    placed_unwrap(&content);
    const size_t count = gltf_find_cells(gltf->writer, &content, left_out, cells);
    for (size_t i = 0; i < count; i++) {
        const struct gltf_mesh *mesh =
            gltf_add_mesh(gltf, &(struct gltf_mesh){content, left_out, cells[i], .name = name});
        if (!mesh)
            continue;
        const struct affine map = affine_moving(cells[i].origin);
        const bool is_moved = !vec3_equal(map.move, vec3(0, 0, 0));
        ARRAY_PUSH(arena, pieces,
                   (struct gltf_piece){mesh->name,
                                       is_moved ? arena_copy(arena, &map, sizeof map) : NULL,
                                       .mesh = gltf->meshes.count - 1});
    }
}

static gltf_pieces add_content(struct gltf *gltf, const struct placed_part *content,
                               appearances repeats, const char *name, int level);

/* Only a named part is searched for further repeats. */
static const gltf_pieces *pieces_of(struct gltf *gltf, const struct appearance *appearance,
                                    int level)
{
    const struct repeated *repeated = appearance->repeated;
    const gltf_pieces *known = hash_map_get(&gltf->pieces, repeated->key);
    if (known)
        return known;
    appearances repeats = {0};
    if (appearance->name)
        repeats = find_repeats(&gltf->search, &repeated->content, level < MOST_NAME_LEVELS);
    const gltf_pieces made =
        add_content(gltf, &repeated->content, repeats, appearance->name, level);
    gltf_pieces *kept = arena_copy(&gltf->writer->arena, &made, sizeof made);
    hash_map_put(&gltf->writer->arena, &gltf->pieces, repeated->key, kept);
    return kept;
}

static gltf_pieces add_content(struct gltf *gltf, const struct placed_part *content,
                               appearances repeats, const char *name, int level)
{
    struct arena *arena = &gltf->writer->arena;
    gltf_pieces pieces = {0};
    add_own_meshes(gltf, *content, repeats, name, &pieces);
    for (size_t i = 0; i < repeats.count && !gltf->writer->error; i++) {
        const struct appearance *appearance = &repeats.items[i];
        const struct affine *map = &appearance->placed.map;
        const gltf_pieces *inside = pieces_of(gltf, appearance, level + 1);
        if (appearance->name)
            ARRAY_PUSH(arena, &pieces,
                       (struct gltf_piece){appearance->name, map, .inside = inside});
        for (size_t k = 0; !appearance->name && k < inside->count; k++)
            ARRAY_PUSH(arena, &pieces, placed_piece(arena, inside->items[k], map));
    }
    return pieces;
}

gltf_pieces gltf_add_model(struct gltf *gltf, const struct part *model)
{
    if (!model || model->primitives == 0)
        return (gltf_pieces){0};
    const struct placed_part whole = place_wrapped(model, NULL);
    return add_content(gltf, &whole, find_repeats(&gltf->search, &whole, true), NULL, 0);
}

gltf_pieces gltf_add_whole_model(struct gltf *gltf)
{
    const struct export *export = gltf->writer->export;
    if (!export->model || export->model->primitives == 0)
        return (gltf_pieces){0};
    struct placed_part whole = place_wrapped(export->model, NULL);
    whole.map.move = export->shift;
    appearances repeats = find_repeats(&gltf->search, &whole, true);
    placed_unwrap(&whole);
    add_repeated_boxes(gltf->writer, &whole,
                       export->uses_instancing ? UINT64_MAX : MOST_LOOSE_BOXES, &repeats);
    return add_content(gltf, &whole, repeats, export->root_name, 0);
}

/* Its entry is left open. */
static struct text *begin_node(struct gltf *gltf, const char *name, const struct affine *map,
                               size_t mesh)
{
    struct text *out = gltf_add(gltf, GLTF_NODES);
    text_add(out, "{\"name\":");
    text_add_quoted(out, name ? name : "", name ? strlen(name) : 0);
    if (map) {
        text_add(out, ",");
        gltf_add_placement(out, map);
    }
    if (mesh != GLTF_NONE)
        text_format(out, ",\"mesh\":%zu", mesh);
    return out;
}

size_t gltf_add_node(struct gltf *gltf, const char *name, const struct affine *map, size_t mesh,
                     gltf_indices children)
{
    struct text *out = begin_node(gltf, name, map, mesh);
    gltf_add_indices(out, "children", children);
    text_add(out, "}");
    return gltf->counts[GLTF_NODES] - 1;
}

static size_t add_piece(struct gltf *gltf, const struct gltf_piece *piece)
{
    gltf_indices children = {0};
    const size_t mesh =
        piece->inside ? gltf_add_children(gltf, *piece->inside, &children) : piece->mesh;
    return gltf_add_node(gltf, piece->name, piece->map, mesh, children);
}

typedef ARRAY(const struct gltf_piece *) piece_list;

/* Their places are floats, so they count from a round one nearby if that is needed. */
static size_t add_instances(struct gltf *gltf, const piece_list *pieces)
{
    struct arena *arena = &gltf->writer->arena;
    struct bounds places = bounds_empty();
    for (size_t i = 0; i < pieces->count; i++)
        bounds_include(&places, pieces->items[i]->map->move);
    const struct affine base = affine_moving(
        floats_lose_detail(&places) ? round_origin(bounds_centre(&places), 1) : vec3(0, 0, 0));
    double *numbers = ARENA_ARRAY(arena, double, 4 * pieces->count);
    size_t accessors[GLTF_CHANNELS];
    for (enum gltf_channel channel = 0; channel < GLTF_CHANNELS; channel++) {
        size_t width = 0;
        for (size_t i = 0; i < pieces->count; i++) {
            struct affine map = *pieces->items[i]->map;
            map.move = vec3_subtract(map.move, base.move);
            width = gltf_channel_of(&map, channel, numbers + i * width);
        }
        accessors[channel] = gltf_add_floats(gltf, numbers, pieces->count, width, "");
    }
    gltf->has_instances = true;
    text_format(begin_node(gltf, pieces->items[0]->name, &base, pieces->items[0]->mesh),
                ",\"extensions\":{\"" GLTF_INSTANCING "\":{\"attributes\":{\"TRANSLATION\":%zu,"
                "\"ROTATION\":%zu,\"SCALE\":%zu}}}}",
                accessors[GLTF_TRANSLATION], accessors[GLTF_ROTATION], accessors[GLTF_SCALE]);
    return gltf->counts[GLTF_NODES] - 1;
}

/* An engine draws all instances with one winding, so a mirrored one keeps its node. */
static bool can_be_instance(const struct gltf *gltf, const struct gltf_piece *piece)
{
    return gltf->writer->export->uses_instancing && !piece->inside && piece->map &&
           linear_determinant(&piece->map->linear) > 0;
}

void gltf_add_pieces(struct gltf *gltf, gltf_pieces pieces, gltf_indices *nodes)
{
    struct arena *arena = &gltf->writer->arena;
    struct hash_map by_mesh = {0};
    ARRAY(piece_list *) crowds = {0};
    for (size_t i = 0; i < pieces.count && !gltf->writer->error; i++) {
        const struct gltf_piece *piece = &pieces.items[i];
        if (!can_be_instance(gltf, piece)) {
            const size_t node = add_piece(gltf, piece);
            ARRAY_PUSH(arena, nodes, node);
            continue;
        }
        piece_list *crowd = hash_map_get(&by_mesh, number_key(piece->mesh));
        if (!crowd) {
            crowd = ARENA_NEW(arena, piece_list);
            hash_map_put(arena, &by_mesh, number_key(piece->mesh), crowd);
            ARRAY_PUSH(arena, &crowds, crowd);
        }
        ARRAY_PUSH(arena, crowd, piece);
    }
    for (size_t i = 0; i < crowds.count; i++) {
        const piece_list *crowd = crowds.items[i];
        const size_t node =
            crowd->count > 1 ? add_instances(gltf, crowd) : add_piece(gltf, crowd->items[0]);
        ARRAY_PUSH(arena, nodes, node);
    }
}

size_t gltf_add_children(struct gltf *gltf, gltf_pieces pieces, gltf_indices *children)
{
    if (pieces.count == 0)
        return GLTF_NONE;
    const struct gltf_piece *first = &pieces.items[0];
    const size_t is_own = !first->inside && !first->map;
    gltf_add_pieces(gltf, (gltf_pieces){pieces.items + is_own, .count = pieces.count - is_own},
                    children);
    return is_own ? first->mesh : GLTF_NONE;
}
