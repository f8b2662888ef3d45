/* The canonical layout of a file. */
#ifndef CORBEL_SYNTAX_FORMAT_H
#define CORBEL_SYNTAX_FORMAT_H

#include "src/syntax/document.h"

/* Appends a document that has no syntax errors. Spacing, indentation and blank lines are made
 * regular; comments, and the line breaks inside a row or a header, are the author's. */
void document_format(const struct document *document, struct text *out);

#endif
