/* Comments as help text. */
#ifndef CORBEL_SYNTAX_COMMENTS_H
#define CORBEL_SYNTAX_COMMENTS_H

#include "src/syntax/document.h"

/* Appends the help of the input, row or procedure at `at`, as one line: the comment beside its
 * end, or else the comment lines directly above it. */
void comments_help(const struct document *document, struct span at, struct text *help);

#endif
