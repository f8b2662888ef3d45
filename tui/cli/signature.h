/* What the descriptions of operators and of procedures share. */
#ifndef CORBEL_TUI_CLI_SIGNATURE_H
#define CORBEL_TUI_CLI_SIGNATURE_H

#include "src/base/text.h"
#include "src/syntax/document.h"

/* Appends a comma and one member of an object. */
void add_json_string(struct text *out, const char *key, const char *value);

/* Appends the members "inputs" and "outputs". Help comes from the document, unless it is NULL. */
void add_json_pins(struct text *out, const struct document *document, const struct proc_decl *decl);

/* Appends indented lines that fit a terminal. */
void add_wrapped(struct text *out, const char *words);

#endif
