/* Edits: replacements of parts of a document's text. What they do not touch stays byte for byte,
 * and a comment in what they replace stays too, on a line of its own above the replacement.
 *
 * The functions here know the layout of lists and rows. Those that know what the text means are in
 * edit_rows.h, edit_pins.h and edit_procs.h. */
#ifndef CORBEL_EDIT_EDIT_H
#define CORBEL_EDIT_EDIT_H

#include "src/check/program.h"

struct splice {
    const struct source *source;
    uint32_t begin;
    uint32_t end;
    const char *text; /* with \n for line ends */
    size_t number;    /* in order of making */
};

/* An edit of one of a program's files, and of any other that it has to follow into. Of two splices,
 * one may lie wholly inside the other, and is then left out. Otherwise they must not overlap.
 * Strings that are returned live in its arena. */
struct edit {
    const struct program *program;
    const struct module *module;
    const struct document *document; /* the module's */
    struct arena arena;
    ARRAY(struct splice) splices;
    const char *refusal; /* why it cannot be made, or NULL */
    bool deletes;        /* the user wants what it replaces gone, comments and all */
};

struct edit edit_begin(const struct program *program, const struct module *module);
bool edit_touches(const struct edit *edit, const struct document *document);

/* Appends a document's text with the splices made, in its own kind of line ends. */
void edit_result(struct edit *edit, const struct document *document, struct text *out);
void edit_free(struct edit *edit);

/* Returns false. */
bool edit_refuse(struct edit *edit, const char *format, ...) PRINTF_LIKE(2);
void edit_replace(struct edit *edit, struct span at, const char *text);
void edit_insert_before(struct edit *edit, struct span at, const char *text);
void edit_insert_after(struct edit *edit, struct span at, const char *text);

/* A copy of the text at a span, with \n for line ends. */
const char *edit_text(struct edit *edit, struct span at);

/* The text at a span after the splices of `changes` inside it. `changes` is used up. */
const char *edit_excerpt(struct edit *edit, struct edit *changes, struct span at);

/* The comments in a span that are not in `except`, each followed by `ending`. */
const char *edit_comments(struct edit *edit, struct span at, struct span except,
                          const char *ending);

/* The lines with an indentation, or with NULL the usual one, before each. */
const char *edit_indented(struct edit *edit, const char *lines, const char *indent);

/* The span with the brackets that only group it. */
struct span edit_grouped(const struct edit *edit, struct span at);

/* The whole lines of something that has them to itself, with the comments above and beside it.
 * Otherwise the span itself. */
struct span edit_lines(struct span at);

/* The spans of things with commas between them, and of the bracket that closes them. */
struct item_list {
    ARRAY(struct span) items;
    struct span close;
};

struct item_list edit_operand_list(struct edit *edit, const struct expr *expr);
struct item_list edit_pin_list(struct edit *edit, const struct proc_decl *proc, bool inputs);

/* Before the item at `index`, or at the end. Unless it is first, it may begin with comment lines.
 */
void edit_insert_item(struct edit *edit, const struct item_list *list, size_t index,
                      const char *text);
void edit_remove_item(struct edit *edit, const struct item_list *list, size_t index);

/* `gone` has a flag for each item. Removals from one list have to be made in one call. */
void edit_remove_items(struct edit *edit, const struct item_list *list, const bool *gone);

/* Swaps two neighbours, with their comments if they have lines of their own. */
void edit_swap(struct edit *edit, struct span first, struct span second);

/* Inserts rows, given without indentation, before the row at `index`, or at the end. */
void edit_insert_rows(struct edit *edit, const struct proc_decl *proc, size_t index,
                      const char *rows);

/* Replaces an operand of `parent`, or with NULL a whole value, adding brackets if they are needed.
 */
void edit_set_expr(struct edit *edit, const struct expr *parent, const struct expr *expr,
                   const char *text);

/* `text`, in brackets unless it would stay whole as the operand of any operator. */
const char *edit_atom(struct edit *edit, const char *text);

#endif
