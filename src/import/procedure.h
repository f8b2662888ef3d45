/* One Apparance procedure, and what the procedures of a folder share. */
#ifndef CORBEL_IMPORT_PROCEDURE_H
#define CORBEL_IMPORT_PROCEDURE_H

#include "src/base/map.h"
#include "src/import/xml.h"

struct procedure {
    const char *title; /* its file's name */
    const char *name;
    const struct xml *graph;
    const struct xml *sidecar; /* may be NULL */
    const char **inputs;       /* their names, as are the next */
    const char **outputs;
    struct map names; /* of its values */
    struct text text;
};

struct import {
    struct arena *arena;
    struct diagnostics *diagnostics;
    ARRAY(struct procedure *) procedures;
    struct map by_id;
    struct map assets;
    ARRAY(const char *) asset_names;
    size_t computed_assets;
    size_t file_operators;
};

static inline const struct xml *procedure_part(const struct procedure *procedure, const char *name)
{
    return xml_child(procedure->graph, name);
}

/* What the sidecar has on a node, an input, an output or a note. */
const struct xml *procedure_object(const struct procedure *procedure, const char *type,
                                   const char *id);

void procedure_name_pins(struct arena *arena, struct procedure *procedure);

/* Appends the comment and the pins, up to the opening brace. `rows` are those of the outputs. */
void procedure_write_header(struct import *import, const struct procedure *procedure,
                            const char *const *rows, struct text *out);

void import_warn(const struct import *import, const struct xml *where, const char *format, ...)
    PRINTF_LIKE(3);

#endif
