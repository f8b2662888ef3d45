/* Mesh files as models, and other files that operators read. Each is read once, and again only if
 * it changes. Any thread may ask. */
#ifndef CORBEL_IO_MESH_FILES_H
#define CORBEL_IO_MESH_FILES_H

#include "src/base/array.h"
#include "src/io/colouring.h"
#include "src/model/model.h"
#include "src/os/crew.h"

#include <pthread.h>

enum file_form { FILE_AS_MESH, FILE_AS_BYTES, FILE_AS_IMAGE };

struct mesh_file {
    const char *path;
    enum file_form form;
    struct hash stamp; /* of its size and time, and those of its companions */
    struct part *part; /* NULL if it is empty, or after an error */
    const char *bytes; /* in place of that, for one that is not read as a mesh */
    size_t length;
    const struct bitmap *bitmap; /* or that of an image */
    struct hash colouring;       /* its key */
    double range[2];             /* that the colours stand for, with one */
    const char *error;
    ARRAY(const char *) warnings;
    ARRAY(const char *) companions; /* other files that it looked for, found or not */
};

struct mesh_files {
    struct geometry geometry;
    struct budget budget;
    bool makes_sketches;          /* of large mesh files, in place of reading them: see sketch.h */
    _Atomic double large_read_at; /* when reading such a file last began, on clock_seconds() */
    pthread_mutex_t lock;
    ARRAY(struct mesh_file *)
    all; /* with any versions that are out of date, which models may use */
};

struct mesh_files *mesh_files_new(size_t most_bytes);
void mesh_files_free(struct mesh_files *files);

/* It lasts as long as `files`. NULL only if it was stopped. A colouring is for a PLY, and may be
 * NULL. */
const struct mesh_file *mesh_files_get(struct mesh_files *files, const char *path,
                                       enum file_form form, const struct colouring *colouring,
                                       struct crew crew);

#endif
