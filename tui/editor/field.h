/* A text being typed, with the usual keys of a shell's line. */
#ifndef CORBEL_TUI_EDITOR_FIELD_H
#define CORBEL_TUI_EDITOR_FIELD_H

#include "tui/term/input.h"

/* A zeroed field is empty. */
struct field {
    struct text text;
    size_t cursor;
    bool selected; /* typing replaces all of it */
};

void field_set(struct field *field, const char *text, bool selected);
void field_insert(struct field *field, const char *bytes, size_t length);

/* False if the key is not one of a field's. */
bool field_key(struct field *field, uint32_t key);

/* Where the name, with any dots, that ends at `end` begins. */
size_t field_word_start(const struct field *field, size_t end);

#endif
