/* Writing a ZIP archive in one pass, so that it can go into a pipe. Failures are errno values:
 * EFBIG once an entry or the archive passes 4 GiB. */
#ifndef CORBEL_IO_ZIP_H
#define CORBEL_IO_ZIP_H

#include "src/base/arena.h"

#include <stdio.h>

/* All that it holds is in the arena. */
struct zip_writer *zip_writer_new(struct arena *arena, FILE *stream);

/* Ends the entry before it. The name has to last. */
int zip_begin_entry(struct zip_writer *zip, const char *name);
int zip_write(struct zip_writer *zip, const void *bytes, size_t count);

/* Ends the last entry and the archive. */
int zip_finish(struct zip_writer *zip);

#endif
