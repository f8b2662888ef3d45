/* The URIs by which a file names its data. Results are in the arena. */
#ifndef CORBEL_IO_URI_H
#define CORBEL_IO_URI_H

#include "src/base/arena.h"

bool uri_is_data(const char *uri);

/* The bytes in a data URI. NULL if they are not in base64. */
const char *uri_data(struct arena *arena, const char *uri, size_t *length);

/* The path that it means in the file at `user`. NULL if it has a scheme or a host. */
const char *uri_local_path(struct arena *arena, const char *user, const char *uri);

#endif
