/* Writing pictures and meshes, whole or not at all: the one way from a still to a file. Each is
 * false after an error. Errors, and warnings of what a format loses, go to the list. */
#ifndef CORBEL_API_SAVING_H
#define CORBEL_API_SAVING_H

#include "raster/image/image.h"
#include "src/api/film.h"
#include "src/io/format.h"

/* Where output goes, and who is told meanwhile. */
struct destination {
    const char *path; /* "-" is standard output */
    /* The files that the run read, which are not replaced; or NULL. */
    const struct file_list *inputs;
    struct stop *stop;
    /* Called now and then with the share that is done, unless it is NULL. */
    void (*progress)(void *context, double share);
    void *context;
};

/* False after an error, if writing to the path would replace one of the inputs. */
bool spares_inputs(const char *path, const struct file_list *inputs, struct diagnostics *list);

bool save_bytes(const struct destination *to, const struct text *bytes, struct diagnostics *list);

bool save_png(const struct destination *to, const struct image *image, struct pool *pool,
              struct diagnostics *list);

/* By its ending; one without is STL. MESH_UNKNOWN after an error. */
enum mesh_format mesh_format_for(const char *path, struct diagnostics *list);

struct mesh_layout {
    enum mesh_format format;
    struct axis up;
    /* For a scene in glTF. */
    struct frame_range frames;
    double frames_per_second;
};

/* The model may be NULL. */
bool save_model(const struct destination *to, const struct part *model,
                const struct mesh_layout *layout, struct diagnostics *list);

/* Whether the film's objects can be written as such, with their animation. */
bool film_saves_as_scene(const struct film *film, const struct mesh_layout *layout);

/* The film ends at the frame where it was, unless there is an error. */
bool save_scene(const struct destination *to, struct film *film, const struct mesh_layout *layout,
                struct diagnostics *list);

#endif
