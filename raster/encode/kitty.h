/* The kitty graphics protocol, and iTerm2's, which carries the same PNG. */
#ifndef CORBEL_RASTER_ENCODE_KITTY_H
#define CORBEL_RASTER_ENCODE_KITTY_H

#include "raster/encode/png.h"

/* Appends a command that shows the picture at the cursor and asks for no reply. `keys` are further
 * control data, each after a comma. False if it was stopped. */
bool encode_kitty(const struct image *image, const char *keys, struct stop *stop, struct text *out);

/* The same in iTerm2's protocol, whose keys each begin with a semicolon. */
bool encode_iterm(const struct image *image, const char *keys, struct stop *stop, struct text *out);

#endif
