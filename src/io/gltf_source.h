/* A glTF file that is being read: its JSON, and the numbers in its buffers. It needs Jansson.
 *
 * After an error in the reading, look-ups give NULL or their fallbacks. */
#ifndef CORBEL_IO_GLTF_SOURCE_H
#define CORBEL_IO_GLTF_SOURCE_H

#include "src/base/hash_map.h"
#include "src/io/read.h"

#ifdef HAVE_JANSSON
#include <jansson.h>

struct byte_run {
    const char *bytes;
    size_t length;
};

/* Set the first two and zero the rest. Release the root even if memory has run out. */
struct gltf_source {
    struct mesh_reading *reading;
    struct arena *arena;
    json_t *root;
    struct byte_run chunk;    /* the binary one of a GLB */
    struct byte_run *buffers; /* each is loaded when it is first needed */
    struct hash_map images;   /* likewise */
    const char *section;      /* with the index, what errors are said to be in */
    size_t index;
};

/* False after an error. */
bool gltf_open(struct gltf_source *source);

/* Returns false. */
bool gltf_fail(struct gltf_source *source, const char *format, ...) PRINTF_LIKE(2);

static inline bool gltf_is_sound(const struct gltf_source *source)
{
    return !source->reading->scanner.error;
}

/* The object in a section, such as "nodes", that a JSON number stands for. NULL after an error. */
const json_t *gltf_item(struct gltf_source *source, const char *section, const json_t *number);

/* Of a number that gltf_item has taken. */
static inline size_t gltf_index(const json_t *number)
{
    return (size_t)json_number_value(number);
}

/* An object's member that is a whole number from 0, or the fallback if there is none. */
size_t gltf_count(struct gltf_source *source, const json_t *object, const char *key,
                  size_t fallback);

/* One that is a list of so many numbers. If there is none they are left alone, and it is false. */
bool gltf_numbers(struct gltf_source *source, const json_t *object, const char *key,
                  double *numbers, size_t count);

/* An object's entry for an extension, or NULL. */
static inline const json_t *gltf_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

/* Those of the buffer view with this number. False after an error. */
bool gltf_view_bytes(struct gltf_source *source, const json_t *number, struct byte_run *bytes);

struct gltf_components {
    const char *bytes; /* NULL if all are 0 */
    size_t stride;
    size_t size;
    int type; /* an enum gl_component */
};

struct gltf_accessor {
    size_t count;
    size_t width; /* the numbers in an item */
    bool is_normalised;
    struct gltf_components dense;
    size_t sparse_count;
    struct gltf_components sparse_indices;
    struct gltf_components sparse_values;
};

enum { GLTF_MOST_WIDTH = 16 };

/* Finds one whose items have at least `width` numbers, and of which there are at least `count`.
 * False if the number is NULL, or after an error. */
bool gltf_accessor(struct gltf_source *source, const json_t *number, size_t width, size_t count,
                   struct gltf_accessor *accessor);

/* Fills in the item's own numbers, and leaves the rest alone. */
void gltf_read_item(const struct gltf_accessor *accessor, size_t index,
                    double numbers[GLTF_MOST_WIDTH]);

struct vec3 gltf_read_vector(const struct gltf_accessor *accessor, size_t index);

#endif

#endif
