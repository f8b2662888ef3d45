#include "src/io/read_gltf_texture.h"

#ifdef HAVE_JANSSON

#include "src/io/uri.h"
#include "src/maths/maths.h"

static const struct bitmap *read_image(struct gltf_source *source, const json_t *number,
                                       bool heeds_alpha)
{
    struct mesh_reading *reading = source->reading;
    const json_t *image = gltf_item(source, "images", number);
    if (!image)
        return NULL;
    const char *uri = json_string_value(json_object_get(image, "uri"));
    if (uri && !uri_is_data(uri)) {
        const char *path = uri_local_path(source->arena, reading->scanner.path, uri);
        if (!path)
            gltf_fail(source, "'%.100s' is a URL, and only local files are read", uri);
        return path ? reading_load_image(reading, path, heeds_alpha) : NULL;
    }
    struct byte_run run = {0};
    if (uri)
        run.bytes = uri_data(source->arena, uri, &run.length);
    else if (!gltf_view_bytes(source, json_object_get(image, "bufferView"), &run))
        return NULL;
    return reading_decode_image(reading,
                                arena_format(source->arena, "images[%zu]", gltf_index(number)),
                                run.bytes, run.bytes ? run.length : 0, heeds_alpha);
}

/* Each is read once. */
static const struct bitmap *find_image(struct gltf_source *source, const json_t *texture,
                                       bool heeds_alpha)
{
    const json_t *number = json_object_get(texture, "source");
    if (!number) {
        reading_warn(source->reading, NULL, "textures that are not PNG or JPEG are left out");
        return NULL;
    }
    if (!gltf_item(source, "images", number))
        return NULL;
    const struct hash key = number_key(2 * gltf_index(number) + heeds_alpha);
    const struct bitmap **known = hash_map_get(&source->images, key);
    if (!known) {
        known = ARENA_NEW(source->arena, const struct bitmap *);
        *known = read_image(source, number, heeds_alpha);
        hash_map_put(source->arena, &source->images, key, known);
    }
    return *known;
}

struct gltf_texture gltf_texture(struct gltf_source *source, const json_t *reference,
                                 bool heeds_alpha)
{
    const json_t *texture = gltf_item(source, "textures", json_object_get(reference, "index"));
    const json_t *transform = gltf_extension(reference, "KHR_texture_transform");
    const size_t set =
        gltf_count(source, transform, "texCoord", gltf_count(source, reference, "texCoord", 0));
    struct vec3 offset = vec3(0, 0, 0);
    struct vec3 scale = vec3(1, 1, 1);
    gltf_numbers(source, transform, "offset", offset.at, 2);
    gltf_numbers(source, transform, "scale", scale.at, 2);
    const double radians =
        fmod(json_number_value(json_object_get(transform, "rotation")), 2 * MATHS_PI);
    const struct linear turn = linear_rotation(vec3(0, 0, 1), -radians * 180 / MATHS_PI);
    return (struct gltf_texture){texture ? find_image(source, texture, heeds_alpha) : NULL,
                                 arena_format(source->arena, "TEXCOORD_%zu", set),
                                 {linear_scaled(&turn, scale), offset}};
}

#endif
