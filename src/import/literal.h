/* Apparance's types, values and names as Corbel text. */
#ifndef CORBEL_IMPORT_LITERAL_H
#define CORBEL_IMPORT_LITERAL_H

#include "src/base/arena.h"
#include "src/base/map.h"
#include "src/base/text.h"

/* Our name for a type; "Any" if it is unknown. */
const char *import_type(const char *type);

/* What to call a pin of a type if it has no name. */
const char *import_type_stem(const char *type);

/* An expression for a value, or NULL if the text is no such value. With `has_codes`, $XX in a
 * String is a character. No text is the type's zero. */
const char *import_value(struct arena *arena, const char *type, const char *text, bool has_codes);

/* Lower case, with _ for each run of other characters inside it, or `otherwise` if that leaves
 * nothing. It is made different from the names taken, and joins them. */
const char *import_name(struct arena *arena, struct map *taken, const char *name,
                        const char *otherwise);

/* Appends some text as whole comment lines, if there is any. */
void import_comment(struct text *out, const char *indent, const char *text);

#endif
