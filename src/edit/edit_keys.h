/* Edits of the keys of a curve that is written out: curve([key(1, 0), key(24, 3)]). */
#ifndef CORBEL_EDIT_EDIT_KEYS_H
#define CORBEL_EDIT_EDIT_KEYS_H

#include "src/edit/edit.h"

/* The list of keys, or NULL if the expression is no such curve. It may stand in round(). */
const struct expr *keys_of(const struct expr *expr);

/* False unless the item is a key whose frame is a plain number. */
bool key_frame(const struct expr *item, double *frame);

/* The value of the key at a frame, or NULL. */
const struct expr *key_value_at(const struct expr *keys, double frame);

/* The text of a curve with one key, for a value of the type. */
const char *edit_new_curve(struct edit *edit, struct type type, double frame, const char *value);

/* Adds a key in its place, or gives the one at that frame the value. */
void edit_set_key(struct edit *edit, const struct expr *keys, double frame, const char *value);

/* There is a key at that frame, and another. */
void edit_remove_key(struct edit *edit, const struct expr *keys, double frame);

#endif
