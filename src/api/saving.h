/* Writing pictures and meshes, whole or not at all: the one way from a still to a file. Each is
 * false after an error. Errors, and warnings of what a format loses, go to the list. */
#ifndef CORBEL_API_SAVING_H
#define CORBEL_API_SAVING_H

#include "raster/image/image.h"
#include "src/api/settings.h"
#include "src/api/viewer.h"
#include "src/io/format.h"

/* Where output goes, and who is told meanwhile. */
struct destination {
    const char *path; /* "-" is standard output */
    /* The files that the run read, which are not replaced; or NULL. Saving a film may read more. */
    struct file_list *inputs;
    struct stop *stop;
    /* Called now and then with the share that is done, unless it is NULL. */
    void (*progress)(void *context, double share);
    void *context;
    const struct tapes *tapes; /* that made the model, for the names in it; or NULL */
    struct pool *pool;         /* to share the writing of a mesh; or NULL */
};

/* False after an error, if writing to the path would replace one of the inputs. */
bool spares_inputs(const char *path, const struct file_list *inputs, struct diagnostics *list);

bool save_bytes(const struct destination *to, const struct text *bytes, struct diagnostics *list);

bool save_png(const struct destination *to, const struct image *image, struct pool *pool,
              struct diagnostics *list);

/* By its ending; one without is STL. MESH_UNKNOWN after an error. */
enum mesh_format mesh_format_for(const char *path, struct diagnostics *list);

/* Of the other file that would be written beside it, in the arena; or NULL. */
const char *mesh_companion_path(struct arena *arena, const char *path);

/* In the format of the path's ending, which is known. The model may be NULL. */
bool save_model(const struct destination *to, const struct part *model,
                const struct settings *settings, struct diagnostics *list);

/* The same for a model that came from a film, which the settings may ask to have as one solid. */
bool save_model_of_film(const struct destination *to, const struct film *film,
                        const struct part *model, const struct settings *settings,
                        struct diagnostics *list);

/* False after an error, if the settings ask for an animation that this file would not hold. */
bool film_fits_file(const struct film *film, const char *path, const struct settings *settings,
                    struct diagnostics *list);

/* The film's frame, or the settings' region of it; or its objects with their animation, where the
 * format has those. The film ends at the frame where it was, unless there is an error. */
bool save_film(const struct destination *to, struct film *film, struct viewer *viewer,
               const struct settings *settings, struct diagnostics *list);

#endif
