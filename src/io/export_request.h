/* What is to be exported, and how. export.h carries it out. */
#ifndef CORBEL_IO_EXPORT_REQUEST_H
#define CORBEL_IO_EXPORT_REQUEST_H

#include "src/base/array.h"
#include "src/base/stop.h"
#include "src/io/format.h"
#include "src/model/model.h"
#include "src/os/pool.h"

/* An object of a scene. Its parent comes before it. */
struct export_object {
    const char *name;
    const struct export_object *parent; /* or NULL */
    const struct part *model;           /* in its own space, or NULL */
    double fov;                         /* in degrees, if it is a camera; else 0 */
    struct affine world;
    ARRAY(struct affine) samples; /* the same at each time; the last lasts */
};

struct export_scene {
    struct export_object *objects;
    size_t count;
    double start; /* of the samples, in seconds */
    double step;
    const char *sheared; /* is set to the name of one whose shear had to be left out */
};

/* Where a primitive was made. Each is NULL if it is not known. */
struct maker_names {
    const char *procedure;
    const char *row;
};

struct export
{
    const char *path; /* "-" is standard output. An OBJ has its MTL only if it is a regular file */
    enum mesh_format format;
    const struct part *model;  /* may be NULL */
    const struct linear *turn; /* from our axes to the file's, or NULL. glTF has its own */
    struct stop *stop;
    struct pool *pool; /* may be NULL */
    /* Called now and then with the share that is done, unless it is NULL. */
    void (*progress)(void *context, double share);
    void *context;

    struct export_scene *scene; /* if not NULL, glTF has it in place of the model */
    struct vec3 shift;          /* is added to the model or the scene, before any turn */
    enum unit unit;             /* one that the format can have */

    /* For glTF. The names may be NULL. */
    bool uses_instancing;
    const char *root_name;
    struct maker_names (*names_of)(const void *source, uint32_t maker);
    const void *source;
};

static inline struct maker_names export_maker_names(const struct export *export, uint32_t maker)
{
    return export->names_of ? export->names_of(export->source, maker) : (struct maker_names){0};
}

/* Of the model, once it has been shifted. A turn changes no distance from the origin. */
static inline struct bounds export_bounds(const struct export *export)
{
    return export->model ? bounds_moved(&export->model->bounds, export->shift) : bounds_empty();
}

#endif
