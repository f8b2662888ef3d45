/* A procedure as a list of lines: inputs, rows and outputs, which unfold into their pins. */
#ifndef CORBEL_TUI_EDITOR_OUTLINE_H
#define CORBEL_TUI_EDITOR_OUTLINE_H

#include "src/check/query.h"
#include "src/edit/edit.h"

enum line_kind {
    LINE_FAULT, /* a line of the file that has an error and is no row or pin */
    LINE_INPUT,
    LINE_ROW, /* one for each of a row's names */
    LINE_PIN,
    LINE_OUTPUT,
};

struct line {
    enum line_kind kind;
    const char *key;      /* names it from one edit to the next */
    const char *fold_key; /* NULL if it has no pins */
    bool unfolded;
    int depth;
    const char *label;
    struct span at;
    const struct expr *expr; /* NULL if there is none, or it did not parse */
    const struct node *node; /* NULL if it has no value of its own */
    struct type wanted;      /* its base is TYPE_GENERIC if several types would do */
    const struct pin_decl *pin;
    const struct row *row;
    size_t index;      /* among the inputs, rows or outputs; for a pin, among its operator's */
    size_t name_index; /* among a row's names */

    /* Of a pin. */
    const struct line *above;
    const struct line *left_out; /* the line of the default that it is, or is part of */
    const struct clause *clause;
    size_t operand;
};

/* A zeroed outline is empty. */
struct outline {
    struct arena arena;
    const struct proc *proc; /* may be NULL */
    ARRAY(struct line *) lines;
};

/* `unfolded` holds fold keys. Without a procedure there are just the main file's faults. */
void outline_build(struct outline *outline, const struct program *program, const struct proc *proc,
                   const struct map *unfolded);

/* The index of the line, or the number of lines. */
size_t outline_find(const struct outline *outline, const char *key);

/* The same for the deepest line whose text holds an offset of its file. */
size_t outline_at(const struct outline *outline, uint32_t offset);

const char *line_key(struct arena *arena, enum line_kind kind, const char *name);
const char *line_fold_key(struct arena *arena, const struct proc *proc, const char *key);

/* The input, row or output that a line belongs to. */
const struct line *line_top(const struct line *line);

/* Its base is below TYPE_FIRST_WRITTEN if that is not known. */
struct type line_type(const struct line *line);

/* False unless the line has a number and a range of numbers. */
bool line_range(const struct line *line, double *number, double *low, double *high);

/* The list that a String as written can be stepped through, or NULL. */
const struct expr *line_choices(const struct line *line);

struct expr_use line_use(const struct outline *outline, const struct line *line);

/* The text that line_set replaces. */
struct span line_value_at(const struct line *line);
void line_set(struct edit *edit, const struct line *line, const char *text);

#endif
