/* Writing a file whole or not at all. Failures are errno values. */
#ifndef CORBEL_OS_OUTPUT_FILE_H
#define CORBEL_OS_OUTPUT_FILE_H

#include "src/os/file.h"

/* Output that goes to a temporary file and replaces the target on commit, in one step. Where the
 * system allows, that file has no name until then, so not even a kill leaves it behind.
 *
 * The target keeps its mode, owner, group and extended attributes, and a symbolic link stays one,
 * even if it dangles. If a new file cannot have all those, or the target has other hard links, the
 * finished output is copied over it instead: a full disk still leaves it as it was, but a crash
 * during the copy does not. A pipe or device is written directly; "-" is standard output. */
struct output_file {
    FILE *stream;
    char *target;    /* NULL when writing directly */
    char *temporary; /* room for its path */
    bool is_named;
    bool replaces;
    bool in_place;
    bool durable; /* set it to have the bytes and the folder on the disk when the commit returns */
};

/* After a failure there is nothing to abandon. */
int output_file_open(struct output_file *file, const char *path);

/* ENOSPC if so many bytes cannot fit, which is better known before the disk is full. */
int output_file_expect(const struct output_file *file, uint64_t bytes);

/* Tells the system its exact length, which halves the time of writing. */
void output_file_reserve(const struct output_file *file, uint64_t bytes);

/* For a file with a `target`, in place of its stream. Any thread may. */
int output_file_write_at(const struct output_file *file, uint64_t offset, const void *bytes,
                         size_t count);

/* Closes the file, whatever the result. */
int output_file_commit(struct output_file *file);

/* Harmless after a commit. */
void output_file_abandon(struct output_file *file);

/* Follows symbolic links to the path that writing would replace or make, and appends it. */
int file_written_path(const char *path, struct text *target);

/* Durably replaces a file's content. */
int file_write(const char *path, const char *bytes, size_t length);

#endif
