#include "src/io/gltf.h"

#include "src/io/image_file.h"
#include "src/maths/quaternion.h"
#include "src/model/precision.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

struct text *gltf_add(struct gltf *gltf, enum gltf_section section)
{
    text_add(&gltf->sections[section], gltf->counts[section]++ ? ",\n" : "");
    return &gltf->sections[section];
}

void gltf_add_indices(struct text *out, const char *key, gltf_indices indices)
{
    for (size_t i = 0; i < indices.count; i++) {
        if (i == 0)
            text_format(out, ",\"%s\":[", key);
        text_format(out, "%zu%s", indices.items[i], i + 1 < indices.count ? "," : "]");
    }
}

void gltf_add_placement(struct text *out, const struct affine *map)
{
    struct vec3 scale;
    const struct quaternion rotation = linear_decompose(&map->linear, &scale);
    const struct vec3 move = gltf_vector(map->move);
    const struct vec3 axis = gltf_vector(rotation.v);
    const int digits = MAX(digits_for_detail(&(struct bounds){move, move}), 12);
    text_format(out, "\"translation\":[%.*g,%.*g,%.*g]", digits, move.x, digits, move.y, digits,
                move.z);
    if (rotation.w != 1)
        text_format(out, ",\"rotation\":[%.9g,%.9g,%.9g,%.9g]", axis.x, axis.y, axis.z, rotation.w);
    if (!vec3_equal(scale, vec3(1, 1, 1)))
        text_format(out, ",\"scale\":[%.9g,%.9g,%.9g]", scale.x, scale.z, scale.y);
}

size_t gltf_channel_of(const struct affine *map, enum gltf_channel channel, double *numbers)
{
    struct vec3 scale;
    const struct quaternion q = linear_decompose(&map->linear, &scale);
    const struct vec3 three = channel == GLTF_SCALE
                                  ? vec3(scale.x, scale.z, scale.y)
                                  : gltf_vector(channel == GLTF_ROTATION ? q.v : map->move);
    memcpy(numbers, three.at, sizeof three.at);
    numbers[3] = q.w;
    return channel == GLTF_ROTATION ? 4 : 3;
}

/* After the row that made its first user, and numbered if that has made others. */
static void add_material_name(struct gltf *gltf, struct text *out, const char *name)
{
    struct arena *arena = &gltf->writer->arena;
    size_t *taken = map_get(&gltf->material_names, name);
    if (taken)
        name = arena_format(arena, "%s.%03zu", name, ++*taken);
    else
        map_put(arena, &gltf->material_names, name, ARENA_NEW(arena, size_t));
    text_add(out, "{\"name\":");
    text_add_quoted(out, name, strlen(name));
}

/* Its image is added last of all. Without a sampler, it repeats. */
static size_t texture_for(struct gltf *gltf, const struct bitmap *bitmap)
{
    struct arena *arena = &gltf->writer->arena;
    const size_t *known = hash_map_get(&gltf->textures, bitmap->key);
    if (known)
        return *known;
    const size_t index = gltf->bitmaps.count;
    ARRAY_PUSH(arena, &gltf->bitmaps, bitmap);
    hash_map_put(arena, &gltf->textures, bitmap->key, arena_copy(arena, &index, sizeof index));
    text_format(gltf_add(gltf, GLTF_TEXTURES), "{\"source\":%zu}", index);
    return index;
}

static size_t material_for(struct gltf *gltf, const struct gltf_group *group,
                           bool has_vertex_colours)
{
    const struct gltf_material material = group->material;
    const struct look look = material.look;
    struct arena *arena = &gltf->writer->arena;
    const char *name = arena_format(
        arena, "%s_%08" PRIx32 "%s%s", finish_name(look_finish(look)), __builtin_bswap32(look.rgba),
        material.two_sided ? "_sheet" : "", has_vertex_colours ? "_vertices" : "");
    if (look_finish(look) >= FINISH_GRADED)
        name = arena_format(arena, "%s_%d", name, look_finish(look));
    const size_t texture = material.bitmap ? texture_for(gltf, material.bitmap) : GLTF_NONE;
    if (material.bitmap)
        name = arena_format(arena, "%s_image%zu", name, texture);
    const size_t *known = map_get(&gltf->materials, name);
    if (known)
        return *known;
    map_put(arena, &gltf->materials, name,
            arena_copy(arena, &gltf->counts[GLTF_MATERIALS], sizeof *known));
    struct vec3 light;
    for (int i = 0; i < 3; i++)
        light.at[i] = srgb_to_linear(rgba_channel(look.rgba, i) / 255.0);
    struct text *out = gltf_add(gltf, GLTF_MATERIALS);
    const char *row = export_maker_names(gltf->writer->export, group->maker).row;
    add_material_name(gltf, out, row ? row : name);
    text_format(out,
                ",\"pbrMetallicRoughness\":{\"baseColorFactor\":[%.6f,%.6f,%.6f,%."
                "4f],\"metallicFactor\":%g,\"roughnessFactor\":%g",
                light.x, light.y, light.z,
                has_vertex_colours ? 1 : rgba_channel(look.rgba, RGBA_ALPHA) / 255.0,
                finish_metalness(look_finish(look)), finish_roughness(look_finish(look)));
    if (material.bitmap)
        text_format(out, ",\"baseColorTexture\":{\"index\":%zu}", texture);
    text_add(out, "}");
    if (material.bitmap && look_finish(look) == FINISH_GLOW)
        text_format(out, ",\"emissiveTexture\":{\"index\":%zu}", texture);
    const bool has_holes = material.bitmap && material.bitmap->has_holes;
    text_add(out, has_holes ? ",\"alphaMode\":\"MASK\"" : "");
    if (look_finish(look) == FINISH_GLOW && (!has_vertex_colours || material.bitmap))
        text_format(out, ",\"emissiveFactor\":[%.6f,%.6f,%.6f]", light.x, light.y, light.z);
    text_add(out, look_is_opaque(look) ? "" : ",\"alphaMode\":\"BLEND\"");
    text_add(out, material.two_sided || has_holes ? ",\"doubleSided\":true}" : "}");
    return gltf->counts[GLTF_MATERIALS] - 1;
}

/* The next stretch of the buffer. Its entry is left open. */
static struct text *begin_view(struct gltf *gltf, uint64_t bytes)
{
    struct text *out = gltf_add(gltf, GLTF_VIEWS);
    text_format(out, "{\"buffer\":0,\"byteOffset\":%" PRIu64 ",\"byteLength\":%" PRIu64,
                gltf->buffer_bytes, bytes);
    gltf->buffer_bytes += bytes;
    return out;
}

/* It is indices if there is no stride. */
static void add_view(struct gltf *gltf, uint64_t bytes, uint32_t stride)
{
    struct text *out = begin_view(gltf, bytes);
    if (stride)
        text_format(out, ",\"byteStride\":%" PRIu32, stride);
    text_format(out, ",\"target\":%d}", stride ? GL_ARRAY_BUFFER : GL_ELEMENT_ARRAY_BUFFER);
}

/* Into the latest view. */
static size_t add_accessor(struct gltf *gltf, uint32_t offset, uint64_t count, int component,
                           const char *type, const char *more)
{
    text_format(gltf_add(gltf, GLTF_ACCESSORS),
                "{\"bufferView\":%zu,\"byteOffset\":%" PRIu32 ",\"count\":%" PRIu64
                ",\"componentType\":%d,\"type\":\"%s\"%s}",
                gltf->counts[GLTF_VIEWS] - 1, offset, count, component, type, more);
    return gltf->counts[GLTF_ACCESSORS] - 1;
}

static void describe_group(struct gltf *gltf, const struct gltf_mesh *mesh,
                           const struct gltf_group *group, struct text *out)
{
    const uint32_t stride = gltf_vertex_bytes(mesh, group);
    const uint64_t count = group->vertex_count;
    const struct vec3 low = group->bounds.low;
    const struct vec3 high = group->bounds.high;
    const char *range =
        arena_format(&gltf->writer->arena, ",\"min\":[%.9g,%.9g,%.9g],\"max\":[%.9g,%.9g,%.9g]",
                     low.x, low.y, low.z, high.x, high.y, high.z);
    add_view(gltf, count * stride, stride);
    text_format(out, "{\"attributes\":{\"POSITION\":%zu",
                add_accessor(gltf, 0, count, GL_FLOAT, "VEC3", range));
    if (!group->material.is_line)
        text_format(out, ",\"NORMAL\":%zu", add_accessor(gltf, 12, count, GL_FLOAT, "VEC3", ""));
    if (group->material.bitmap)
        text_format(out, ",\"TEXCOORD_0\":%zu",
                    add_accessor(gltf, 24, count, GL_FLOAT, "VEC2", ""));
    if (mesh->has_vertex_colours)
        text_format(out, ",\"COLOR_0\":%zu",
                    add_accessor(gltf, stride - 8, count, GL_UNSIGNED_SHORT, "VEC4",
                                 ",\"normalized\":true"));
    add_view(gltf, 4 * group->index_count, 0);
    text_format(out, "},\"indices\":%zu",
                add_accessor(gltf, 0, group->index_count, GL_UNSIGNED_INT, "SCALAR", ""));
    text_format(out, ",\"material\":%zu", material_for(gltf, group, mesh->has_vertex_colours));
    if (group->material.is_line)
        text_format(out, ",\"mode\":%d", group->material.is_dot ? GL_POINTS : GL_LINES);
    text_add(out, "}");
}

const struct gltf_mesh *gltf_add_mesh(struct gltf *gltf, const struct gltf_mesh *wanted)
{
    struct gltf_mesh measured = *wanted;
    gltf_mesh_measure(gltf->writer, &measured);
    if (measured.group_count == 0)
        return NULL;
    struct gltf_mesh *mesh = arena_copy(&gltf->writer->arena, &measured, sizeof measured);
    if (!mesh->name)
        mesh->name = export_maker_names(gltf->writer->export, mesh->groups[0].maker).procedure;
    ARRAY_PUSH(&gltf->writer->arena, &gltf->meshes, mesh);
    struct text *out = gltf_add(gltf, GLTF_MESHES);
    text_add(out, "{\"name\":");
    text_add_quoted(out, mesh->name ? mesh->name : "", mesh->name ? strlen(mesh->name) : 0);
    for (size_t i = 0; i < mesh->group_count; i++) {
        text_add(out, i ? "," : ",\"primitives\":[");
        describe_group(gltf, mesh, &mesh->groups[i], out);
    }
    text_add(out, "]}");
    return mesh;
}

size_t gltf_add_floats(struct gltf *gltf, const double *numbers, size_t count, size_t width,
                       const char *more)
{
    const size_t bytes = 4 * count * width;
    unsigned char *to = (unsigned char *)text_reserve(&gltf->tail, bytes);
    for (size_t i = 0; i < count * width; i++)
        put_float(to + 4 * i, numbers[i]);
    text_set_length(&gltf->tail, gltf->tail.length + bytes);
    text_add(begin_view(gltf, bytes), "}");
    return add_accessor(gltf, 0, count, GL_FLOAT,
                        width == 1   ? "SCALAR"
                        : width == 3 ? "VEC3"
                                     : "VEC4",
                        more);
}

static void add_images(struct gltf *gltf)
{
    for (size_t i = 0; i < gltf->bitmaps.count; i++) {
        const struct image_file file = image_file_of(&gltf->writer->arena, gltf->bitmaps.items[i]);
        text_format(gltf_add(gltf, GLTF_IMAGES), "{\"bufferView\":%zu,\"mimeType\":\"image/%s\"}",
                    gltf->counts[GLTF_VIEWS], file.is_jpeg ? "jpeg" : "png");
        text_add(begin_view(gltf, file.length), "}");
        text_append(&gltf->tail, file.bytes, file.length);
        text_repeat(&gltf->tail, '\0', -file.length % 4);
        gltf->buffer_bytes += -file.length % 4;
    }
}

static void compose_json(struct gltf *gltf, gltf_indices roots)
{
    static const char *const keys[GLTF_SECTIONS] = {"nodes",     "meshes",      "materials",
                                                    "accessors", "bufferViews", "animations",
                                                    "cameras",   "textures",    "images"};
    struct text *out = &gltf->json;
    text_add(out, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Corbel\"},\"scene\":0,"
                  "\"scenes\":[{\"name\":\"Scene\"");
    gltf_add_indices(out, "nodes", roots);
    text_add(out, "}]");
    if (gltf->has_instances)
        text_add(out, ",\n\"extensionsUsed\":[\"" GLTF_INSTANCING "\"],"
                      "\"extensionsRequired\":[\"" GLTF_INSTANCING "\"]");
    for (size_t i = 0; i < GLTF_SECTIONS; i++) {
        if (gltf->counts[i])
            text_format(out, ",\n\"%s\":[%s]", keys[i], gltf->sections[i].bytes);
        text_free(&gltf->sections[i]);
    }
    if (gltf->buffer_bytes)
        text_format(out, ",\n\"buffers\":[{\"byteLength\":%" PRIu64 "}]", gltf->buffer_bytes);
    text_add(out, "}");
    text_repeat(out, ' ', -out->length % 4);
}

static void start_chunk(struct writer *writer, uint64_t bytes, const char kind[4])
{
    put_little_endian(writer_take(writer, 4), (uint32_t)bytes);
    writer_bytes(writer, kind, 4);
}

void gltf_finish(struct gltf *gltf, gltf_indices roots)
{
    struct writer *writer = gltf->writer;
    add_images(gltf);
    compose_json(gltf, roots);
    const uint64_t bytes =
        20 + gltf->json.length + (gltf->buffer_bytes ? 8 + gltf->buffer_bytes : 0);
    if (bytes > UINT32_MAX)
        writer->error = EFBIG;
    writer_expect(writer, (double)bytes);
    writer->work = (double)writer->passed;
    for (size_t i = 0; i < gltf->meshes.count; i++)
        writer->work += 2.0 * (double)(gltf->meshes.items[i]->group_count *
                                       gltf->meshes.items[i]->content.part->primitives);
    writer_bytes(writer, "glTF\2\0\0", 8);
    put_little_endian(writer_take(writer, 4), (uint32_t)bytes);
    start_chunk(writer, gltf->json.length, "JSON");
    writer_bytes(writer, gltf->json.bytes, gltf->json.length);
    if (gltf->buffer_bytes)
        start_chunk(writer, gltf->buffer_bytes, "BIN");
    for (size_t i = 0; i < gltf->meshes.count; i++)
        gltf_mesh_write(writer, gltf->meshes.items[i]);
    writer_bytes(writer, gltf->tail.bytes, gltf->tail.length);
}

void gltf_free(struct gltf *gltf)
{
    for (size_t i = 0; i < GLTF_SECTIONS; i++)
        text_free(&gltf->sections[i]);
    text_free(&gltf->json);
    text_free(&gltf->tail);
}
