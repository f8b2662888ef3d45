/* Tapes: procedures as flat, typed code over a call frame of known size.
 *
 * A "slot" is a byte offset in the call frame. An "operand" is a slot or a constant (op.h). */
#ifndef CORBEL_COMPILE_TAPE_H
#define CORBEL_COMPILE_TAPE_H

#include "src/check/program.h"
#include "src/compile/shortcut.h"

/* The head of a call frame. Its scopes, its flags and its values follow. */
struct call_frame {
    const struct tape *tape;
    const struct call_frame *caller; /* these two only tell of the chain of calls */
    const struct node *site;
    struct machine *forks; /* the work that other threads have taken from it, latest first */
    uint32_t depth;
    uint32_t number;      /* among the calls of a probed procedure, from 1; else 0 */
    uint64_t stack_bytes; /* of it and its callers */
    int64_t started;      /* the date of the call (effects.h), or NEVER_KEPT */
    struct scope scopes[];
};

/* For a call whose result depends on more than its frame shows. */
#define NEVER_KEPT INT64_MAX

enum flag_state { FLAG_WAITING, FLAG_RUNNING, FLAG_READY };

/* What a stretch of code reads and defines, in order: the way to copy just what it needs. */
struct trace_range {
    uint32_t begin;
    uint32_t end;
};

/* A node as it is held in a call frame. */
struct tape_value {
    const struct node *node;
    uint32_t number; /* within the tape */
    uint32_t slot;
    uint32_t bytes;
    int64_t defined_at;          /* by this instruction; -1 for a strict input */
    const struct region *region; /* only compared */

    /* If it is lazy. */
    uint32_t flag; /* 0 if it is not */
    uint32_t entry;
    struct trace_range trace;
    const struct tape_value *loop; /* whose turns reset the flag, or NULL */
    uint32_t link;                 /* an input's slot for its struct link */
};

struct trace_entry {
    const struct tape_value *value;
    bool defines;
};

/* Some or all of a value's bytes. */
struct reference {
    const struct tape_value *value; /* NULL for a constant */
    uint32_t operand;
    uint32_t bytes;
    uint32_t flag; /* the value's */
};

/* Where a lazy input comes from. */
struct link {
    struct call_frame *frame;
    const struct reference *from;
    int64_t asked; /* the date at which the call needed it; 0 if it has not, or was given it */
};

struct transfer {
    struct reference from;
    uint32_t to;
    uint32_t to_flag; /* if it goes to a lazy input */
    uint32_t to_link;
};

struct call_plan {
    const struct tape *callee;
    /* In a row: strict single words from the frame, strict Frames from it, other strict ones, and
     * lazy ones. */
    struct transfer *arguments;
    const struct transfer *words_end;
    const struct transfer *frames_end;
    const struct transfer *strict_end;
    struct transfer *end;
    uint32_t *results; /* a slot for each of the callee's `outputs` */
    uint32_t scope;
};

struct loop_state {
    const struct block *list;
    int64_t index;
    int64_t end;
};

/* A stretch of code that another thread can take: a segment, or some turns of a loop. */
struct fork_point {
    uint32_t zone; /* a segment can be taken while its frame is between here and `begin` */
    uint32_t begin;
    uint32_t end; /* the instruction that ends it */
    struct trace_range trace;
    const struct region *region;
    uint32_t scope; /* that gets what its results point to */
    const struct loop_plan *loop;
};

/* A value that a loop carries. It stays the same for a whole turn, whose lazy values may read it.
 */
struct carrying {
    uint32_t slot;
    uint32_t next; /* the slot of what it is to be in the next turn */
    uint32_t bytes;
    /* For a list or a String, which has to outlast the turn's scope: where a copy is held. Else 0.
     */
    uint32_t scope;
    uint32_t item_bytes;
    const struct node *node;
};

struct loop_plan {
    struct fork_point fork;
    uint32_t state;
    uint32_t item;
    uint32_t item_bytes;
    uint32_t scope; /* released after each turn; 0 if what it yields may point there */
    uint32_t flags;
    uint32_t flag_count;
    uint32_t builder;
    uint32_t yield_bytes;
    ARRAY(struct carrying) carried; /* a loop that has any is never forked */
};

enum opcode {
    DO_OPERATOR,
    DO_WATCH,       /* an operator that may be costly */
    DO_MOVE,        /* `from` to `slot` */
    DO_JUMP,        /* to `target` */
    DO_JUMP_UNLESS, /* `from` is true */
    DO_COMPARE,     /* an operator on two Ints and the DO_JUMP_UNLESS that follows it, at once */
    DO_TEST,        /* the same where one is a constant, to `slot` */
    DO_CHOOSE,      /* the first `remote` if `from` is true, or else the second, to `slot` */
    DO_FORCE,       /* the lazy value `from` */
    DO_END_FORCE,   /* sets the flag at `slot` */
    DO_AWAIT,       /* forces a value of another frame: `remote` of the link at `from` */
    DO_TAKE,        /* then copies it to `slot` */
    DO_CALL,
    DO_RETURN,
    DO_RETURN_WORD, /* the same, where the one output is a word at `slot` */
    DO_RETURN_MODEL,
    DO_RECALL, /* goes on looking for the call's result, now that another input is there */
    DO_OPEN,   /* makes the frame of an open call, and links to it from `slot` */
    DO_LOOP_START,
    DO_LOOP_TURN,
    DO_CARRY_ON, /* the values that `loop` carries, at the end of a turn */
    DO_LOOP_END,
    DO_YIELD,   /* `from` into the builder at `slot` */
    DO_COLLECT, /* the builder at `from` into the list at `slot` */
    DO_SEGMENT, /* takes the results if another thread ran it */
    DO_SEGMENT_END,
    DO_ENCLOSE, /* `detail`: the operands of `use` are its frame and the chosen branch */
    DO_SUSPEND, /* the same, with the branch left for later */
    DO_DEFER,   /* leaves `remote` for later, and points to that from `slot` */
    EACH_SHORTCUT(SHORTCUT_OPCODES) /* an operator on `pins`, to `slot` */
};

static inline bool is_shortcut(enum opcode code)
{
    return code >= DO_ADD_INTS;
}

struct instruction {
    enum opcode code;
    uint32_t slot;
    const struct node *node;
    union {
        struct {
            union {
                op_function *function;
                uint32_t pins[2]; /* offsets, for a shortcut or a DO_COMPARE */
            };
            struct op_use use;
        };
        struct {
            uint64_t least; /* it holds for the Int at `tested` from this to `span` more, */
            uint64_t span;  /* counted round from the greatest to the least */
            uint32_t tested;
            uint32_t skip; /* bytes to the instruction for when it does not */
        };
        struct {
            struct reference from;
            uint32_t feature; /* a suspension's operand */
            union {
                uint32_t target;
                uint32_t scope;
                const struct reference *remote; /* NULL to take the link's own */
                const struct call_plan *call;
                const struct loop_plan *loop;
                const struct fork_point *fork;
            };
        };
    };
};

/* What a call's results point to, and so what outlives its scope. */
enum survival { SURVIVES_NOTHING, SURVIVES_ONE_BLOCK, SURVIVES_ALL };

struct tape {
    const struct proc *proc;
    const struct instruction *code;
    bool is_open; /* its outputs are asked for one at a time */
    uint32_t length;
    uint32_t frame_bytes;
    uint32_t cleared_bytes; /* the scopes and flags */
    uint32_t scope_count;
    uint32_t value_count;
    struct tape_value **inputs; /* NULL where not passed */
    struct reference *outputs;  /* those asked for, in order */
    struct type *output_types;
    uint32_t output_count;
    enum survival survival;
    uint32_t survivor; /* the output that is one block */
    const struct trace_entry *trace;
    ARRAY(const struct fork_point *) forks; /* by where they end */

    /* For reuse. */
    struct hash key; /* of its code and the outputs that it gives */
    bool unshared;   /* its caller may change the primitives that it gives */
    bool gives_more_than_numbers;
    bool reaches_probe; /* it is the probed procedure's, or may call that */
    /* Hints, which runs keep up: see reuse_call.h. */
    atomic_uint_fast64_t costly_depths;
    atomic_uint tries;
};

/* Everything that a launch procedure reaches. It holds its program. */
struct tapes {
    struct arena arena;
    atomic_int holders;
    bool has_details;
    bool reads_time;
    bool reads_objects;  /* their matrices */
    bool follows_meshes; /* some vertex has a model at rest */
    bool makes_scene;
    struct program *program;
    const struct tape *launch;
    const struct tape *probe; /* or NULL; its outputs are the probed nodes */
    node_list probed;
    struct text constants;
    const struct pin_set *deciding; /* by procedure id; see deciding.h */
    uint32_t most_values;           /* in one tape */
};

#endif
