/* Errors and warnings as values, each with its place in a source text. */
#ifndef CORBEL_BASE_DIAGNOSTIC_H
#define CORBEL_BASE_DIAGNOSTIC_H

#include "src/base/array.h"
#include "src/base/text.h"

struct source {
    const char *path;
    const char *text; /* terminated */
    uint32_t length;
};

/* Byte offsets, `end` exclusive. Without a source it is no place. */
struct span {
    const struct source *source;
    uint32_t begin;
    uint32_t end;
};

#define NOWHERE ((struct span){0})

static inline struct span span_join(struct span first, struct span last)
{
    return (struct span){first.source, first.begin, last.end};
}

static inline const char *span_text(struct span span)
{
    return span.source->text + span.begin;
}

static inline uint32_t span_length(struct span span)
{
    return span.end - span.begin;
}

struct position {
    uint32_t line;   /* from 1 */
    uint32_t column; /* from 1, in characters */
    struct span whole_line;
};

struct position span_position(struct span span);

/* Appends "path:line:column". */
void span_format(struct text *out, struct span span);

enum severity { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE };

struct diagnostic {
    enum severity severity;
    struct span at;
    const char *message;
    const char *notes; /* printable whole lines to show below it, or NULL */
};

/* Whether it begins in a span, or at its end, of a source with the same path. */
bool diagnostic_is_in(const struct diagnostic *diagnostic, struct span span);

/* A zeroed list is empty. It refers to its sources, which must outlive it. */
struct diagnostics {
    struct arena arena;
    ARRAY(struct diagnostic) all;
    size_t error_count;
};

/* The result is valid until the next addition. */
struct diagnostic *diagnostics_error(struct diagnostics *list, struct span at, const char *format,
                                     ...) PRINTF_LIKE(3);
void diagnostics_add(struct diagnostics *list, const struct diagnostic *diagnostic);

static inline void diagnostics_add_all(struct diagnostics *list, const struct diagnostics *other)
{
    for (size_t i = 0; i < other->all.count; i++)
        diagnostics_add(list, &other->all.items[i]);
}

/* NULL if there is none. */
const struct diagnostic *diagnostics_first_error(const struct diagnostics *list);

/* Orders by file and place, and drops repeats. */
void diagnostics_sort(struct diagnostics *list);
void diagnostics_free(struct diagnostics *list);

/* Appends "file:line:column: error: message", the line, a caret and the notes. */
void diagnostic_format(struct text *out, const struct diagnostic *diagnostic);

#endif
