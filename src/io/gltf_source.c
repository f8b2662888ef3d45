#include "src/io/gltf_source.h"

#ifdef HAVE_JANSSON

#include "src/base/memory.h"
#include "src/io/gltf_numbers.h"
#include "src/io/uri.h"
#include "src/os/file.h"

#include <errno.h>
#include <string.h>

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

bool gltf_fail(struct gltf_source *source, const char *format, ...)
{
    if (!gltf_is_sound(source))
        return false;
    va_list arguments;
    va_start(arguments, format);
    const char *cause = arena_vformat(source->arena, format, arguments);
    va_end(arguments);
    if (!source->section)
        return reading_fail(source->reading, "%s", cause);
    return reading_fail(source->reading, "in %s[%zu]: %s", source->section, source->index, cause);
}

/* Takes a chunk off the front. False if there is no whole one. */
static bool take_chunk(struct byte_run *rest, const char kind[4], struct byte_run *chunk)
{
    if (rest->length < CHUNK_HEADER_BYTES || memcmp(rest->bytes + 4, kind, 4) != 0)
        return false;
    const size_t length = (size_t)bits_at(rest->bytes, 4, false);
    if (length > rest->length - CHUNK_HEADER_BYTES)
        return false;
    *chunk = (struct byte_run){rest->bytes + CHUNK_HEADER_BYTES, length};
    *rest = (struct byte_run){chunk->bytes + length, rest->length - CHUNK_HEADER_BYTES - length};
    return true;
}

/* Leaves only the JSON in `file`. */
static bool open_binary(struct gltf_source *source, struct byte_run *file)
{
    if (file->length < GLB_HEADER_BYTES || bits_at(file->bytes + 8, 4, false) > file->length)
        return gltf_fail(source, "the file is cut short");
    if (bits_at(file->bytes + 4, 4, false) != 2)
        return gltf_fail(source, "only version 2 of glTF is read");
    struct byte_run rest = {file->bytes + GLB_HEADER_BYTES, file->length - GLB_HEADER_BYTES};
    if (!take_chunk(&rest, "JSON", file))
        return gltf_fail(source, "its chunk of JSON is missing or cut short");
    take_chunk(&rest, "BIN", &source->chunk);
    return true;
}

struct feed {
    struct byte_run rest;
    bool has_run_out;
};

/* Jansson goes on without a letter that it had no room for. Only errno tells of that, and the next
 * number clears it, so it is looked at before every byte. */
static size_t feed_byte(void *to, size_t room, void *context)
{
    (void)room;
    struct feed *feed = context;
    feed->has_run_out |= errno == ENOMEM;
    if (feed->has_run_out || feed->rest.length == 0)
        return 0;
    *(char *)to = *feed->rest.bytes++;
    feed->rest.length--;
    return 1;
}

bool gltf_open(struct gltf_source *source)
{
    struct scanner *scanner = &source->reading->scanner;
    struct byte_run json = {scanner->at, (size_t)(scanner->end - scanner->at)};
    if (strncmp(json.bytes, "glTF", 4) == 0 ? !open_binary(source, &json)
                                            : !scanner_check_encoding(scanner))
        return false;
    json_error_t error;
    struct feed feed = {.rest = json};
    errno = 0;
    source->root = json_load_callback(
        feed_byte, &feed, JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL,
        &error);
    if (feed.has_run_out || errno == ENOMEM)
        memory_fail();
    if (!source->root)
        return gltf_fail(source, "its JSON is damaged at line %d: %s", error.line, error.text);
    const char *version =
        json_string_value(json_object_get(json_object_get(source->root, "asset"), "version"));
    if (!version || version[0] != '2')
        return gltf_fail(source, "only version 2 of glTF is read");
    source->buffers = ARENA_ARRAY(source->arena, struct byte_run,
                                  json_array_size(json_object_get(source->root, "buffers")));
    return true;
}

static bool is_count(const json_t *value)
{
    const double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number <= UINT32_MAX && number == floor(number);
}

const json_t *gltf_item(struct gltf_source *source, const char *section, const json_t *number)
{
    const json_t *all = json_object_get(source->root, section);
    const json_t *item = is_count(number) ? json_array_get(all, gltf_index(number)) : NULL;
    if (!json_is_number(number))
        gltf_fail(source, "the number of one of the %s is missing", section);
    else if (!json_is_object(item))
        gltf_fail(source, "there is no %s[%g]", section, json_number_value(number));
    return gltf_is_sound(source) ? item : NULL;
}

size_t gltf_count(struct gltf_source *source, const json_t *object, const char *key,
                  size_t fallback)
{
    const json_t *value = json_object_get(object, key);
    if (is_count(value))
        return gltf_index(value);
    if (value)
        gltf_fail(source, "'%s' should be a whole number from 0 to 2^32", key);
    return fallback;
}

bool gltf_numbers(struct gltf_source *source, const json_t *object, const char *key,
                  double *numbers, size_t count)
{
    const json_t *list = json_object_get(object, key);
    if (!list)
        return false;
    for (size_t i = 0; i < count; i++) {
        if (json_array_size(list) != count || !json_is_number(json_array_get(list, i)))
            return gltf_fail(source, "'%s' should be %zu numbers", key, count);
        numbers[i] = json_number_value(json_array_get(list, i));
    }
    return true;
}

static bool load_file(struct gltf_source *source, const char *uri, struct byte_run *buffer)
{
    struct mesh_reading *reading = source->reading;
    const char *path = uri_local_path(source->arena, reading->scanner.path, uri);
    if (!path)
        return gltf_fail(source, "'%.100s' is a URL, and only local files are read", uri);
    ARRAY_PUSH(source->arena, &reading->companions, path);
    text_set_length(reading->buffer, 0);
    const int error = file_read_within(path, true, source->arena->budget->limit, reading->buffer);
    if (error)
        return gltf_fail(source, "cannot read '%s': %s", path, file_error(error));
    buffer->length = reading->buffer->length;
    buffer->bytes = arena_string(source->arena, text_string(reading->buffer), buffer->length);
    return true;
}

static bool find_buffer(struct gltf_source *source, const json_t *number, struct byte_run *buffer)
{
    const json_t *item = gltf_item(source, "buffers", number);
    if (!item)
        return false;
    struct byte_run *kept = &source->buffers[gltf_index(number)];
    const char *uri = json_string_value(json_object_get(item, "uri"));
    if (!kept->bytes && !uri)
        *kept = source->chunk;
    else if (!kept->bytes && uri_is_data(uri))
        kept->bytes = uri_data(source->arena, uri, &kept->length);
    else if (!kept->bytes && !load_file(source, uri, kept))
        return false;
    *buffer = *kept;
    return kept->bytes ||
           gltf_fail(source, "the data of buffers[%zu] is missing or damaged", gltf_index(number));
}

bool gltf_view_bytes(struct gltf_source *source, const json_t *number, struct byte_run *bytes)
{
    const json_t *view = gltf_item(source, "bufferViews", number);
    struct byte_run buffer = {0};
    if (!view || !find_buffer(source, json_object_get(view, "buffer"), &buffer))
        return false;
    const uint64_t start = gltf_count(source, view, "byteOffset", 0);
    const uint64_t length = gltf_count(source, view, "byteLength", 0);
    if (start + length > buffer.length)
        return gltf_fail(source, "bufferViews[%zu] runs past its buffer", gltf_index(number));
    *bytes = (struct byte_run){buffer.bytes + start, (size_t)length};
    return true;
}

static size_t component_size(size_t type)
{
    if (type == GL_BYTE || type == GL_UNSIGNED_BYTE)
        return 1;
    if (type == GL_SHORT || type == GL_UNSIGNED_SHORT)
        return 2;
    return type == GL_UNSIGNED_INT || type == GL_FLOAT ? 4 : 0;
}

/* `place` has the view and the offset in it. */
static bool find_components(struct gltf_source *source, const json_t *place, size_t type,
                            size_t width, size_t count, struct gltf_components *components)
{
    const json_t *number = json_object_get(place, "bufferView");
    *components = (struct gltf_components){.size = component_size(type), .type = (int)type};
    if (components->size == 0)
        return gltf_fail(source, "there is no componentType %zu", type);
    if (!number || count == 0)
        return true;
    const json_t *view = gltf_item(source, "bufferViews", number);
    struct byte_run buffer = {0};
    if (!view || !find_buffer(source, json_object_get(view, "buffer"), &buffer))
        return false;
    const size_t item_bytes = width * components->size;
    const size_t stride = gltf_count(source, view, "byteStride", 0);
    const uint64_t start = gltf_count(source, view, "byteOffset", 0);
    const uint64_t length = gltf_count(source, view, "byteLength", 0);
    const uint64_t offset = gltf_count(source, place, "byteOffset", 0);
    components->stride = stride ? stride : item_bytes;
    if (start + length > buffer.length)
        return gltf_fail(source, "bufferViews[%zu] runs past its buffer, which may be cut short",
                         gltf_index(number));
    if ((double)offset + (double)(count - 1) * (double)components->stride + (double)item_bytes >
        (double)length)
        return gltf_fail(source, "an accessor runs past bufferViews[%zu]", gltf_index(number));
    components->bytes = buffer.bytes + start + offset;
    return gltf_is_sound(source);
}

static size_t width_of(const char *type)
{
    static const struct {
        const char *name;
        size_t width;
    } types[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", GLTF_MOST_WIDTH}};
    for (size_t i = 0; type && i < COUNT_OF(types); i++)
        if (strcmp(type, types[i].name) == 0)
            return types[i].width;
    return 0;
}

bool gltf_accessor(struct gltf_source *source, const json_t *number, size_t width, size_t count,
                   struct gltf_accessor *accessor)
{
    const json_t *item = number ? gltf_item(source, "accessors", number) : NULL;
    if (!item)
        return false;
    const json_t *sparse = json_object_get(item, "sparse");
    const json_t *indices = json_object_get(sparse, "indices");
    const size_t type = gltf_count(source, item, "componentType", 0);
    *accessor = (struct gltf_accessor){gltf_count(source, item, "count", 0),
                                       width_of(json_string_value(json_object_get(item, "type"))),
                                       json_is_true(json_object_get(item, "normalized")),
                                       .sparse_count = gltf_count(source, sparse, "count", 0)};
    if (accessor->width < width || accessor->count < count)
        return gltf_fail(source, "accessors[%zu] has the wrong type, or too few items",
                         gltf_index(number));
    /* Without a view there is nothing else to bound the work. */
    if (accessor->count > source->arena->budget->limit)
        memory_fail();
    if (!find_components(source, item, type, accessor->width, accessor->count, &accessor->dense))
        return false;
    return !sparse ||
           (find_components(source, indices, gltf_count(source, indices, "componentType", 0), 1,
                            accessor->sparse_count, &accessor->sparse_indices) &&
            find_components(source, json_object_get(sparse, "values"), type, accessor->width,
                            accessor->sparse_count, &accessor->sparse_values));
}

static double read_component(const struct gltf_components *components, size_t item, size_t which,
                             bool is_normalised)
{
    if (!components->bytes)
        return 0;
    const size_t size = components->size;
    const char *at = components->bytes + item * components->stride + which * size;
    if (components->type == GL_FLOAT)
        return float_at(at, size, false);
    const uint64_t range = (uint64_t)1 << 8 * size;
    const uint64_t sign =
        components->type == GL_BYTE || components->type == GL_SHORT ? range / 2 : 0;
    const double number = (double)(bits_at(at, size, false) ^ sign) - (double)sign;
    return is_normalised ? fmax(number / (double)(range - sign - 1), -1) : number;
}

/* The sparse indices rise. Returns their count if it is not among them. */
static size_t find_sparse(const struct gltf_accessor *accessor, size_t index)
{
    for (size_t low = 0, end = accessor->sparse_count; low < end;) {
        const size_t middle = low + (end - low) / 2;
        const double found = read_component(&accessor->sparse_indices, middle, 0, false);
        if (found == (double)index)
            return middle;
        if (found < (double)index)
            low = middle + 1;
        else
            end = middle;
    }
    return accessor->sparse_count;
}

void gltf_read_item(const struct gltf_accessor *accessor, size_t index,
                    double numbers[GLTF_MOST_WIDTH])
{
    const size_t sparse = find_sparse(accessor, index);
    const bool is_sparse = sparse < accessor->sparse_count;
    for (size_t i = 0; i < accessor->width; i++)
        numbers[i] = read_component(is_sparse ? &accessor->sparse_values : &accessor->dense,
                                    is_sparse ? sparse : index, i, accessor->is_normalised);
}

struct vec3 gltf_read_vector(const struct gltf_accessor *accessor, size_t index)
{
    double numbers[GLTF_MOST_WIDTH] = {0};
    gltf_read_item(accessor, index, numbers);
    return vec3(numbers[0], numbers[1], numbers[2]);
}

#endif
