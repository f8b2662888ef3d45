/* A text being typed, with the usual keys of a shell's line. */
#ifndef CORBEL_TUI_EDITOR_FIELD_H
#define CORBEL_TUI_EDITOR_FIELD_H

#include "tui/term/input.h"

/* Typing and pasting stop here, since each change is parsed, checked and laid out anew. */
enum { FIELD_MAX_KIB = 64 };

/* A zeroed field is empty. */
struct field {
    struct text text;
    size_t cursor; /* in bytes, at the start of a character or at the end */
    bool selected; /* typing replaces all of it */
    bool is_full;  /* the last insertion was refused */
};

void field_set(struct field *field, const char *text, bool selected);

/* All of it up to any byte that is not UTF-8, or nothing if the text would grow past the limit. */
void field_insert(struct field *field, const char *bytes, size_t length);

/* False if the key is not one of a field's. */
bool field_key(struct field *field, uint32_t key);

/* Where the name, with any dots, that ends at `end` begins. */
size_t field_word_start(const struct field *field, size_t end);

#endif
