/* Writing a file whole or not at all. Failures are errno values. */
#ifndef CORBEL_OS_OUTPUT_FILE_H
#define CORBEL_OS_OUTPUT_FILE_H

#include "src/os/file.h"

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

#endif
