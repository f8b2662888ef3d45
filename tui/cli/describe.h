/* A written procedure as `describe` shows it. */
#ifndef CORBEL_TUI_CLI_DESCRIBE_H
#define CORBEL_TUI_CLI_DESCRIBE_H

#include "src/syntax/document.h"

/* As JSON, it is an item of the list that `out` has begun. */
void describe_proc(struct text *out, const struct document *document, const struct proc_decl *decl,
                   bool is_root, bool json);

#endif
