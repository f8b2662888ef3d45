/* Reading a whole file, and writing one whole or not at all. Failures are errno values. */
#ifndef CORBEL_OS_FILE_H
#define CORBEL_OS_FILE_H

#include "src/base/text.h"

#include <stdio.h>

#define FILE_MAX_BYTES ((size_t)256 << 20)

/* Appends the file to `content`. With `regular_only`, a pipe or device is refused unread. */
int file_read(const char *path, bool regular_only, struct text *content);

/* The same with a limit of the caller's, past which it is ENOMEM. */
int file_read_within(const char *path, bool regular_only, size_t most_bytes, struct text *content);

/* A message for the results of this module. */
const char *file_error(int error);

/* Output that goes to a temporary file and replaces the target on commit. The target keeps its
 * mode, and a symbolic link stays one. A pipe or device is written directly; "-" is standard
 * output. */
struct output_file {
    FILE *stream;
    char *target;
    char *temporary; /* NULL when writing directly */
    bool durable;    /* set it to have the bytes on the disk before the target is replaced */
};

int output_file_open(struct output_file *file, const char *path);

/* ENOSPC if so many bytes cannot fit, which is better known before the disk is full. */
int output_file_expect(const struct output_file *file, uint64_t bytes);
int output_file_commit(struct output_file *file);

/* Harmless after a commit. */
void output_file_abandon(struct output_file *file);

/* Durably replaces a file's content. */
int file_write(const char *path, const char *bytes, size_t length);

/* Whether the path ends in `ending`, in either case. */
bool path_has_ending(const char *path, const char *ending);

/* The length of the path without that ending, if it has it. */
size_t path_stem_length(const char *path, const char *ending);

/* The length of the path's folder part, with its final slash. */
size_t path_folder_length(const char *path);

#endif
