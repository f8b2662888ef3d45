/* The checked graph: procedures as typed nodes with every name, default and conversion resolved. */
#ifndef CORBEL_CHECK_NODE_H
#define CORBEL_CHECK_NODE_H

#include "src/base/hash.h"
#include "src/ops/table.h"
#include "src/syntax/document.h"

enum node_kind {
    NODE_INVALID,
    NODE_CONSTANT,
    NODE_INPUT,    /* input `index` */
    NODE_VIEW,     /* its operand's bytes from `index` on: a name, a member, an operator's output.
                    * The name of what is carried on has the CARRIED as a second operand */
    NODE_OPERATOR, /* holds all the outputs, one after another */
    NODE_CALL,     /* one operand for each input; it has no value but through NODE_OUTPUT */
    NODE_OUTPUT,   /* output `index` of the call that is its operand */
    NODE_IF,       /* condition, then, else */
    NODE_DETAIL,   /* frame, the chosen branch, feature */

    NODE_DEFERRED, /* a value that is left for a scene, then some of what it needs, which is not */

    /* A comprehension is a COLLECT over a chain of these next four that ends in a YIELD. */
    NODE_COLLECT, /* next step */
    NODE_FOR,     /* list, next step */
    NODE_FILTER,  /* condition, next step */
    NODE_START,   /* what a carried value begins as, next step; it comes before the FOR */
    NODE_CARRY,   /* what it is to be in the next turn, next step */
    NODE_YIELD,   /* item */
    NODE_ITEM,    /* the list of its loop, which gives it its type */
    NODE_INDEX,
    NODE_CARRIED, /* its start, which gives it its type; it is as the turn before left it */
};

/* An operator's overloads with their pins. */
struct op_entry {
    struct op_overloads overloads;
    struct proc_decl **signatures;
};

struct node {
    enum node_kind kind;
    struct type type;
    bool measured;    /* `bounds` may see its models, so their `detail` branches have to wait */
    bool timed;       /* it may change with time; known only in scenes */
    struct hash hash; /* see fingerprint.h */
    uint32_t id;      /* within its procedure */
    uint32_t index;
    uint32_t maker; /* see makers.h; 0 if it is none */
    uint32_t operand_count;
    struct node **operands;
    struct node *loop; /* the innermost FOR for whose every turn it has a new value */
    struct span at;
    const char *name; /* of the row or `let` that it is, or NULL */
    /* For a view, the first node below that is none, and how far into that its bytes start. */
    struct node *viewed;
    uint32_t viewed_at;
    /* For the compiler: its number among those that need a place, from 1. Most nodes are views and
     * constants, which need none and share 0. */
    uint32_t rank;
    union {
        const void *constant;
        struct proc *callee;
        struct {
            struct node *collect; /* of a step */
            union {
                struct node *bound[2]; /* a FOR's item, and its index or NULL */
                struct node *carried;  /* of a START or a CARRY */
                struct node *carry;    /* of a CARRIED */
            };
        };
        struct {
            const struct op_entry *entry;
            const struct op *op; /* the overload, once typed */
            union {
                const void *extra;
                struct scene_site *site;
            };
        };
    };
};

typedef ARRAY(struct node *) node_list;

/* For the editor: what a call as written turned out to mean. */
struct resolved_call {
    const struct proc_decl *pins;
    const struct proc *proc; /* or */
    const struct op_entry *entry;
    struct node **arguments; /* by input, whether given or a default */
    bool in_loop;
};

/* Some of a procedure's inputs, or of its outputs. */
struct pin_set {
    uint64_t bits[MAX_PINS / 64];
};

static inline bool pin_set_has(const struct pin_set *set, size_t pin)
{
    return set->bits[pin / 64] >> pin % 64 & 1;
}

static inline void pin_set_add(struct pin_set *set, size_t pin)
{
    set->bits[pin / 64] |= (uint64_t)1 << pin % 64;
}

static inline void pin_set_merge(struct pin_set *set, const struct pin_set *other)
{
    for (size_t i = 0; i < COUNT_OF(set->bits); i++)
        set->bits[i] |= other->bits[i];
}

static inline bool pin_set_same(const struct pin_set *a, const struct pin_set *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

enum proc_role {
    PROC_WRITTEN,
    PROC_DEFAULT, /* computes one input's default from the inputs before it */
    PROC_LAUNCH,  /* calls the root with the values from the command line */
};

struct proc {
    enum proc_role role;
    uint32_t id; /* within the program */
    const struct proc_decl *decl;
    struct module *module;
    struct proc *owner;     /* whose input a default belongs to; otherwise itself */
    struct proc **defaults; /* for each input, or NULL */
    node_list nodes;        /* on the heap, where growing leaves nothing behind */
    uint32_t rank_count;    /* of its nodes, with one for those that have none */
    struct node **inputs;
    struct node **outputs;
    struct node **ranges;  /* the low and high end for each input, or NULL */
    struct node **rows;    /* for each name of each row, in order */
    struct pin_set *needs; /* for each output, the inputs that it may depend on */
    ARRAY(struct proc *) callers;
    struct hash identity; /* of its file and name, which an edit of its rows leaves alone */
    struct hash code;     /* of all that it reaches; see fingerprint.h */
    bool knows_place;     /* something that it reaches reads files or leaves notes */
    bool probed;          /* callers pass it every input, needed or not */
    bool typed;
    bool broken; /* it has an error, so cannot be run */
};

static inline bool node_is_step(const struct node *node)
{
    return node->kind >= NODE_FOR && node->kind <= NODE_YIELD;
}

/* The node that holds a node's bytes. */
static inline struct node *node_holder(struct node *node)
{
    return node->kind == NODE_VIEW ? node->viewed : node;
}

static inline uint32_t node_offset(const struct node *node)
{
    return node->kind == NODE_VIEW ? node->viewed_at : 0;
}

static inline bool node_is_costly(const struct node *node)
{
    return node->kind == NODE_OPERATOR && node->entry && !(node->op->flags & OP_INLINE) &&
           node->entry->overloads.ops->flags & OP_COSTLY;
}

static inline bool node_is_of_scene(const struct node *node)
{
    return node->kind == NODE_OPERATOR && node->op && node->op->flags & OP_OF_SCENE;
}

/* A node with room for its operands. */
struct node *node_new(struct arena *arena, struct proc *proc, enum node_kind kind, struct span at,
                      size_t operand_count);

/* The pins of an operator node that was called by name or written as punctuation. */
static inline const struct proc_decl *node_signature(const struct node *node)
{
    return node->entry->signatures[0];
}

/* The size of what a typed node holds. */
uint32_t node_bytes(const struct node *node);

/* Marks the lists and strings in what a typed node holds as kept. */
void node_keep(const struct node *node, const char *bytes);

/* A typed operator as its function sees it, without any offsets. */
struct op_use node_op_use(const struct node *node);

/* Where an output starts among the outputs before it. */
uint32_t output_offset(const struct proc_decl *decl, size_t output);

#endif
