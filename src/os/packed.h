/* The files inside the one-file program. They are read as if they lay in PACKED_FOLDER. */
#ifndef CORBEL_OS_PACKED_H
#define CORBEL_OS_PACKED_H

#include "src/base/text.h"

#define PACKED_FOLDER "built-in:"

struct packed_file {
    const char *path; /* from PACKED_FOLDER on; NULL ends the list */
    const unsigned char *gzipped;
    size_t gzipped_length;
    size_t length;
};

/* It is empty, unless a program links a list of its own ahead of the engine. */
extern const struct packed_file packed_files[];

/* NULL if the path names none of them. */
const struct packed_file *packed_find(const char *path);

/* Appends its bytes. */
void packed_read(const struct packed_file *file, struct text *content);

#endif
