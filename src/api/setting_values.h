/* Reading the values of settings. Each is false if the text is not wholly such a value. */
#ifndef CORBEL_API_SETTING_VALUES_H
#define CORBEL_API_SETTING_VALUES_H

#include "raster/camera/cutaway.h"
#include "src/api/film.h"
#include "src/base/common.h"

enum { MOST_IN_SERIES = 1000000 };

/* `count` finite numbers with commas between them, and perhaps brackets around. */
bool read_numbers(const char *text, double *numbers, size_t count);
bool read_whole(const char *text, int64_t least, int64_t most, int64_t *number);

/* FIRST..LAST[:STEP], or one number. A step that is left out stays as it is. */
bool read_range(const char *text, struct frame_range *range);

/* Whether a series can go through it: it has at most a million values, none of them huge. */
bool range_is_countable(const struct frame_range *range);

/* WIDTHxHEIGHT */
bool read_extent(const char *text, int most, int extent[2]);

/* Bytes, with K, M, G or T for powers of 1024. */
bool read_size(const char *text, size_t *bytes);

/* The index of one of the words, which end with NULL, in either case. */
bool read_word(const char *text, const char *const *words, int *index);

/* "none", or [-]AXIS[=PLACE]. The place is in metres or per cent, and by default the middle. */
bool read_cutaway(const char *text, struct cutaway *cutaway);

#endif
