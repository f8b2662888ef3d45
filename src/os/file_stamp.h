/* What tells one version of a file from another, without reading it. */
#ifndef CORBEL_OS_FILE_STAMP_H
#define CORBEL_OS_FILE_STAMP_H

#include "src/base/common.h"

/* All zero if there is no such file. */
struct file_stamp {
    uint64_t device;
    uint64_t inode;
    int64_t size;
    int64_t seconds; /* of its last change, which unlike its time of writing cannot be set back */
    int64_t nanoseconds;
};

struct file_stamp file_stamp_of(const char *path);
bool file_has_stamp(const char *path, const struct file_stamp *stamp);

#endif
