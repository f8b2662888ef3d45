/* Corbel as a library: procedures in, and values, meshes and pictures out.
 *
 * An engine has threads, and does one call at a time. Any number of engines may work at once.
 * Text is UTF-8. Lengths are metres, and Z is up. No pointer may be NULL unless that is said.
 *
 * The structs belong to the library, which may add fields at their ends: never make an array of
 * them. Unless more is said, what a call hands out lasts until the next call on the same engine
 * that returns a corbel_status. */
#ifndef CORBEL_H
#define CORBEL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef struct corbel_engine corbel_engine;
typedef struct corbel_document corbel_document;

/* After any of these the engine and its documents can be used again. */
typedef enum corbel_status {
    CORBEL_OK = 0,
    CORBEL_FAILED = 1,    /* corbel_error says why */
    CORBEL_CANCELLED = 2, /* by corbel_cancel or the progress function */
    CORBEL_NO_MEMORY = 3, /* the document has dropped what it had built */
    CORBEL_BUSY = 4       /* another call on the engine has not returned; nothing was done */
} corbel_status;

/* Such as "0.1.0". */
const char *corbel_version(void);

/* ---- Engines */

/* With 0 threads there is one for each core. NULL if there is no memory for it. */
corbel_engine *corbel_engine_open(int threads);

/* Closes its documents too, and gives all its memory back. No call on it may be under way. It may
 * be NULL. */
void corbel_engine_close(corbel_engine *engine);

/* Where `use` looks after the using file's folder and before the installed procedures: folders
 * with colons between them, or NULL. It applies to documents that are opened later. */
corbel_status corbel_set_search_path(corbel_engine *engine, const char *folders);

typedef struct corbel_progress {
    const char *stage; /* "checking", "building", "meshing", "drawing" or "writing" */
    double seconds;    /* since the call began */
    double share;      /* of the stage, from 0 to 1; or -1 where that cannot be known */
} corbel_progress;

/* Returns 0 to go on, and anything else to cancel. It has to return. */
typedef int corbel_progress_function(void *context, const corbel_progress *progress);

/* The function, unless it is NULL, is called 20 times a second during each later call, on the
 * thread that made the call. */
corbel_status corbel_set_progress(corbel_engine *engine, corbel_progress_function *function,
                                  void *context);

/* Ends the call that is under way, if there is one. Any thread or signal handler may do this. */
void corbel_cancel(corbel_engine *engine);

/* ---- Messages: what the engine's last call had to say */

typedef enum corbel_severity {
    CORBEL_ERROR = 0,
    CORBEL_WARNING = 1,
    CORBEL_NOTE = 2 /* from `log` */
} corbel_severity;

typedef struct corbel_message {
    corbel_severity severity;
    const char *file; /* "" if it has no place, and the numbers are then 0 */
    uint32_t line;    /* from 1 */
    uint32_t column;  /* from 1, in characters */
    const char *cause;
    const char *text; /* all of it as a command would print it, safe for a terminal */
} corbel_message;

size_t corbel_message_count(const corbel_engine *engine);

/* Like all that take an index, it gives NULL past the end. */
const corbel_message *corbel_message_at(const corbel_engine *engine, size_t index);

/* The first error. There is one after CORBEL_FAILED, CORBEL_CANCELLED and CORBEL_NO_MEMORY. */
const corbel_message *corbel_error(const corbel_engine *engine);

/* ---- Documents */

/* Reads and checks a procedure file or a mesh file. `root` names the procedure to run; NULL picks
 * it as the commands do. `*document` is NULL unless it succeeds. */
corbel_status corbel_open(corbel_engine *engine, const char *path, const char *root,
                          corbel_document **document);

/* The same for a text, which is copied. The path need not exist: messages name it, and files are
 * looked for beside it. */
corbel_status corbel_open_text(corbel_engine *engine, const char *path, const char *text,
                               const char *root, corbel_document **document);

/* No call on its engine may be under way. It may be NULL. */
void corbel_close(corbel_document *document);

/* An input or an output of the root, as it is written. It lasts as long as the document. */
typedef struct corbel_pin {
    const char *name;
    const char *type; /* such as "Float" or "[Vector]" */
    const char *help; /* these four are "" where there is none */
    const char *default_value;
    const char *low;
    const char *high;
} corbel_pin;

size_t corbel_input_count(const corbel_document *document);
const corbel_pin *corbel_input_at(const corbel_document *document, size_t index);
size_t corbel_output_count(const corbel_document *document);
const corbel_pin *corbel_output_at(const corbel_document *document, size_t index);

/* ---- Setting. A call that fails changes nothing. */

/* An expression, as for -D; NULL goes back to the default. Its type is checked by the next build.
 */
corbel_status corbel_set_input(corbel_document *document, const char *name, const char *expression);

/* For an Int, Float or Bool (1 number), a Vector (3), a Colour (4, from 0 to 1), a Matrix (16, by
 * rows), or a list of one of those. */
corbel_status corbel_set_input_numbers(corbel_document *document, const char *name,
                                       const double *numbers, size_t count);

/* For a String. The text is taken as it is. */
corbel_status corbel_set_input_text(corbel_document *document, const char *name, const char *text);

/* One of the commands' options, without its dashes, as in ("quality", "draft"). A switch is turned
 * on by "". NULL goes back to the default. */
corbel_status corbel_set_option(corbel_document *document, const char *name, const char *value);

/* The same for an option that takes numbers, such as "eye" or "size". */
corbel_status corbel_set_option_numbers(corbel_document *document, const char *name,
                                        const double *numbers, size_t count);

/* The animation frame, which is 1 at first. Only what reads the time is built again. */
corbel_status corbel_set_frame(corbel_document *document, double frame);

/* ---- Results. Each call builds what it needs and does not have yet. */

typedef struct corbel_summary {
    uint64_t triangles;
    uint64_t lines;
    double low[3]; /* the bounds; all 0 if it is empty */
    double high[3];
    int is_animated; /* another frame may differ */
} corbel_summary;

/* Builds the model or scene that pictures and meshes show. `summary` may be NULL. */
corbel_status corbel_build(corbel_document *document, const corbel_summary **summary);

/* The numbers in an output of a type that corbel_set_input_numbers takes, or in lists of lists of
 * those, one after another. */
corbel_status corbel_read_numbers(corbel_document *document, const char *output,
                                  const double **numbers, size_t *count);

/* A String as it is, and anything else as `corbel eval` prints it. */
corbel_status corbel_read_text(corbel_document *document, const char *output, const char **text);
corbel_status corbel_read_json(corbel_document *document, const char *output, const char **json);

/* Draws into rows of `width` pixels, `stride` bytes apart, top row first. A pixel is the bytes red,
 * green, blue and alpha, in sRGB and not premultiplied. They are written only if it succeeds. */
corbel_status corbel_draw(corbel_document *document, void *pixels, int width, int height,
                          size_t stride);

/* Writes a .png, a mesh file, or outlines as .svg or .dxf: whole or not at all, and never over a
 * file that the build read. */
corbel_status corbel_export(corbel_document *document, const char *path);

/* ---- Meshes, their instances, and the objects of a scene */

/* Builds, and makes the lists below. They last until the next corbel_make_meshes on the document,
 * and are empty if that fails. */
corbel_status corbel_make_meshes(corbel_document *document);

typedef enum corbel_finish { CORBEL_MATT = 0, CORBEL_GLOSS = 1, CORBEL_GLOW = 2 } corbel_finish;

/* It repeats in both directions. A pixel that is under half opaque is a hole; others are opaque. */
typedef struct corbel_image {
    uint64_t id; /* an image with the same id has the same content */
    int width;
    int height;
    const uint8_t *pixels; /* as corbel_draw gives them, with no gap between rows */
    int has_holes;
} corbel_image;

typedef struct corbel_mesh {
    uint64_t id; /* in one document, a mesh with the same id has the same content */
    size_t vertex_count;
    const float *positions; /* 3 for each vertex */
    const float *normals;   /* 3 for each vertex */
    const uint8_t *colours; /* 4 for each vertex, as in a pixel */
    size_t index_count;
    const uint32_t *indices; /* 3 for a triangle, anticlockwise from outside; or 2 for a line */
    int is_lines;
    int is_two_sided;
    int is_translucent;
    corbel_finish finish; /* the nearest of the three */
    float roughness;      /* these two are from 0 to 1 */
    float metalness;
    /* All three are NULL for a mesh without a texture. With one, a vertex's colour is the image's
     * times its tint, and `colours` has the image's mean in its place. */
    const corbel_image *image;
    const float *coordinates; /* 2 for each vertex: 0, 0 is the image's top left, and 1, 1 its
                                 bottom right */
    const uint8_t *tints;     /* 4 for each vertex */
} corbel_mesh;

typedef struct corbel_instance {
    size_t mesh;       /* its index */
    size_t object;     /* likewise; SIZE_MAX where there is none to name */
    double matrix[16]; /* into the world, by rows. It may mirror, and in a scene shear */
} corbel_instance;

typedef enum corbel_object_kind {
    CORBEL_PLAIN = 0,
    CORBEL_CAMERA = 1, /* these two look along their -Z */
    CORBEL_SUN = 2
} corbel_object_kind;

typedef struct corbel_object {
    const char *name;
    corbel_object_kind kind;
    double fov; /* of a camera: its vertical angle of view, in degrees */
    double matrix[16];
} corbel_object;

size_t corbel_mesh_count(const corbel_document *document);
const corbel_mesh *corbel_mesh_at(const corbel_document *document, size_t index);
size_t corbel_instance_count(const corbel_document *document);
const corbel_instance *corbel_instance_at(const corbel_document *document, size_t index);
size_t corbel_object_count(const corbel_document *document);
const corbel_object *corbel_object_at(const corbel_document *document, size_t index);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
