/* Reading a whole file, and taking paths apart. Failures are errno values. */
#ifndef CORBEL_OS_FILE_H
#define CORBEL_OS_FILE_H

#include "src/base/text.h"

#include <limits.h>
#include <stdio.h>

#define FILE_MAX_BYTES ((size_t)256 << 20)

enum { FILE_HAS_SHRUNK = -1 }; /* a failure that has no errno value */

/* For reading. A folder is refused, and with `regular_only` a pipe or device. */
int file_open(const char *path, bool regular_only, int *descriptor);

/* Appends the file, which may be a packed one, to `content`. With `regular_only`, a pipe or device
 * is refused unread. */
int file_read(const char *path, bool regular_only, struct text *content);

/* The same with a limit of the caller's, past which it is ENOMEM. */
int file_read_within(const char *path, bool regular_only, size_t most_bytes, struct text *content);

/* A message for the results of this module. */
const char *file_error(int error);

/* The one name that all paths to a file share, on disk or packed. False if there is no file. */
bool path_resolve(const char *path, char resolved[PATH_MAX]);

/* Whether the path ends in `ending`, in either case. */
bool path_has_ending(const char *path, const char *ending);

/* The length of the path without that ending, if it has it. */
size_t path_stem_length(const char *path, const char *ending);

/* The length of the path's folder part, with its final slash. */
size_t path_folder_length(const char *path);

#endif
