/* A regular or packed file, of which any thread may read any part. It is not mapped: its pages
 * would count as ours, and one that shrank meanwhile would end the program.
 *
 * Failures are for file_error. */
#ifndef CORBEL_OS_INPUT_FILE_H
#define CORBEL_OS_INPUT_FILE_H

#include "src/base/arena.h"
#include "src/os/crew.h"
#include "src/os/file.h"

/* A zeroed one may be closed. */
struct input_file {
    size_t length; /* when it was opened */
    bool has_descriptor;
    int descriptor;
    struct text unpacked;
};

/* One that is longer than `most_bytes` is ENOMEM. Close it whatever the result. */
int input_file_open(struct input_file *file, const char *path, size_t most_bytes);
void input_file_close(struct input_file *file);

/* The bytes must lie within its length. */
int input_file_read(const struct input_file *file, size_t offset, size_t count, void *bytes);

/* All of it, with a zero byte behind. ECANCELED if it was stopped. */
int input_file_read_all(const struct input_file *file, struct crew crew, struct arena *arena,
                        const char **bytes);

#endif
