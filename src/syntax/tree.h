/* What the parser makes: procedures, pins, rows and expressions, each with the span of its text.
 * They live in the parser's arena, and only the checker's two fields of an expression change later.
 */
#ifndef CORBEL_SYNTAX_TREE_H
#define CORBEL_SYNTAX_TREE_H

#include "src/base/diagnostic.h"
#include "src/ops/type.h"

enum {
    MAX_NESTING = 200, /* of brackets and prefix operators in one expression */
    MAX_PINS = 256,    /* a procedure's inputs; also its outputs */
};

struct name {
    const char *text; /* NULL if absent */
    struct span at;
};

/* Code compares kinds: the numbers come first, then the other literals. */
enum expr_kind {
    EXPR_INT,
    EXPR_FLOAT,
    EXPR_PERCENT,
    EXPR_SHARES,
    EXPR_BOOL,
    EXPR_STRING,
    EXPR_COLOUR,
    EXPR_AXIS,
    EXPR_NAME,
    EXPR_CALL,
    EXPR_MEMBER,   /* operand.name */
    EXPR_OPERATOR, /* punctuation; `name` is the operator's in the table */
    EXPR_IF,       /* condition, then, else */
    EXPR_AND,
    EXPR_OR,
    EXPR_COMPREHENSION, /* the operand is the item */
};

struct operand {
    struct expr *value;
    const struct name *label; /* of an argument given by name, else NULL */
};

enum clause_kind { CLAUSE_FOR, CLAUSE_LET, CLAUSE_IF };

struct clause {
    enum clause_kind kind;
    struct name name;
    struct name index;
    struct expr *value;
    struct expr *start; /* of a `let` that carries its value from turn to turn; or NULL */
    struct clause *next;
};

/* The next `let` that carries a value in the same loop, after a `for` or another clause; or NULL.
 */
static inline const struct clause *next_carrying_clause(const struct clause *clause)
{
    for (clause = clause->next; clause && clause->kind != CLAUSE_FOR; clause = clause->next)
        if (clause->start)
            return clause;
    return NULL;
}

struct expr {
    enum expr_kind kind;
    struct span at;
    struct name name;
    ARRAY(struct operand) operands;
    /* What the checker made of it. A call whose outputs are picked or unpacked has no node. */
    struct node *node;
    struct resolved_call *call; /* NULL unless it is a call that matches its callee */
    union {
        int64_t integer; /* also a Bool, a colour's rgba and an axis's index */
        double number;
        size_t string_length;     /* of `name`, which may hold zero bytes */
        const struct name *alias; /* before a call's name, or NULL */
        struct clause *clauses;
    };
};

/* An input or an output. */
struct pin_decl {
    struct name name;
    struct span at;
    struct type type;
    struct span type_at;
    struct expr *fallback;   /* an input's default, or NULL */
    struct span fallback_at; /* with any brackets around it */
    struct expr *low;        /* its range, or NULL */
    struct expr *high;
    struct expr *choices; /* for a String, a list of literals in place of a range; or NULL */
    struct name row;      /* an output's */
    bool repeats;         /* in an operator's signature */
};

struct row {
    struct span at;
    ARRAY(struct name) names;
    struct expr *value;   /* NULL if it did not parse */
    struct span value_at; /* with any brackets around it */
};

typedef ARRAY(struct pin_decl) pin_decls;

struct proc_decl {
    struct name name;
    struct span at;
    pin_decls inputs;
    pin_decls outputs;
    ARRAY(struct row) rows;
    bool broken_header;
    bool broken; /* somewhere */
};

struct use_decl {
    struct name path;
    struct name alias;
    struct span at;
};

#endif
