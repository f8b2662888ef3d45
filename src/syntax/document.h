/* The document: a file's text, and the graph of procedures that it spells.
 *
 * Its text never changes. Everything in it points at the text it came from, so an edit is a
 * replacement of some of that text (edit.h), and whatever the edit does not touch is saved as it
 * was. */
#ifndef CORBEL_SYNTAX_DOCUMENT_H
#define CORBEL_SYNTAX_DOCUMENT_H

#include "src/syntax/token.h"
#include "src/syntax/tree.h"

enum { FORMAT_VERSION = 1 };

struct document {
    struct arena arena;
    struct source source;
    token_list tokens;
    token_list comments;
    bool has_version;
    ARRAY(struct use_decl) uses;
    ARRAY(struct proc_decl) procs;
    struct diagnostics errors; /* of syntax */
};

/* Copies the path and the text. There is a document whatever the text holds. */
struct document *document_parse(const char *path, const char *text, size_t length);
void document_free(struct document *document);

/* One expression that is a whole source, or NULL after an error. */
struct expr *parse_lone_expression(struct arena *arena, const struct source *source,
                                   struct diagnostics *errors);

/* The pins of an operator, from the signature in its declaration. */
struct proc_decl *parse_signature(struct arena *arena, const char *signature);

#endif
