/* A procedure's nodes while they are turned into rows. */
#ifndef CORBEL_IMPORT_WIRING_H
#define CORBEL_IMPORT_WIRING_H

#include "src/import/builtins.h"
#include "src/import/procedure.h"

struct outlet {
    const char *id;
    const char *stem;
    const char *name; /* NULL until something refers to it */
};

enum operator_state { OPERATOR_UNSEEN, OPERATOR_OPEN, OPERATOR_DONE };

struct operator_node {
    const struct xml *xml;
    const struct builtin *builtin; /* or the next, or neither if it is unknown */
    const struct procedure *callee;
    ARRAY(struct outlet) outlets;
    const char *comment;
    size_t uses;
    enum operator_state state;
    size_t next_input;
    const char *expression; /* if it is written where it is used */
};

struct wiring {
    struct import *import;
    struct procedure *procedure;
    struct map operators; /* by id, as are the next */
    struct map constants;
    struct map inputs;
};

/* The node that a connection or an output comes from, or NULL. */
struct operator_node *wiring_source(const struct wiring *wiring, const struct xml *connection);

/* The name of a node's output, which makes the node a row. */
const char *wiring_name(struct wiring *wiring, struct outlet *outlet);

/* The expression for what a connection or an output carries. */
const char *wiring_value(struct wiring *wiring, const struct xml *connection);

/* The expression for a known node. */
const char *wiring_expression(struct wiring *wiring, const struct operator_node *node);

#endif
