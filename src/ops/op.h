/* What an operator is, and what its function works with.
 *
 * An operator is declared once, as a `struct op` in its family's file. The checker, the evaluator,
 * the editor and the reference all read that declaration. */
#ifndef CORBEL_OPS_OP_H
#define CORBEL_OPS_OP_H

#include "src/base/diagnostic.h"
#include "src/base/stop.h"
#include "src/io/mesh_files.h"
#include "src/mesh/remake.h"
#include "src/ops/effects.h"
#include "src/ops/value.h"

struct op_call;

/* False after op_fail. */
typedef bool op_function(struct op_call *call);

enum op_flag {
    /* Written as punctuation or made by the checker, so neither called by name nor listed. */
    OP_INLINE = 1,
    /* Its result is the bytes of its input from `view_at` on, so it needs no function. */
    OP_VIEW = 2,
    /* Reads the time or the detail size, so is never folded into a constant. */
    OP_READS_WORLD = 4,
    /* Uses each model it is given at most once: if they are unshared, so is its result. */
    OP_KEEPS_UNSHARED = 8,
    /* Looks at a model's extent, for which no `detail` branch may be evaluated. */
    OP_MEASURES = 16,
    /* `detail`: the checker turns it into a choice between its last two pins, which are lazy. */
    OP_DETAIL = 32,
    /* It may take long, and more so than reading its pins, so its results are worth keeping. The
     * first overload says it for all. */
    OP_COSTLY = 1 << 16,
    /* Its T must be a type that `==` takes. */
    OP_COMPARES = 64,
    /* Reads files or leaves notes: it is never folded, and its use has its span as `extra`. */
    OP_KNOWS_PLACE = 128,
    /* Makes part of a scene: it is never folded, and its use has a struct scene_site as `extra`. */
    OP_OF_SCENE = 256,
    OP_READS_TIME = 512,
    /* A comparison of two Ints, by the outcomes for which it holds. A jump can then make it itself.
     */
    OP_INTS_LESS = 1024,
    OP_INTS_EQUAL = 2048,
    OP_INTS_GREATER = 4096,
    /* Reads the final matrix of an object, which only a scene knows. */
    OP_READS_OBJECT = 1 << 20,
    /* Its last pin is a model at rest, whose vertices it finds again in an object's model. */
    OP_FOLLOWS_MESH = 1 << 21,
};

/* Neighbours with one name are overloads: the first whose pins fit is taken. They have the same
 * pin names and outputs, and only the first has help. */
struct op {
    const char *name;
    const char *signature; /* as a procedure's; `T` is any one type, and `...` repeats a pin */
    op_function *function;
    const char *help;
    const char *example; /* an expression; the tests evaluate it */
    uint32_t flags;
    uint32_t view_at;
    const char *words; /* what else people call it, with spaces between; or NULL */
};

/* The operator behind `.name`, which reads the Float at an index of a value. */
#define OP_MEMBER(name, type, index)                                             \
    {                                                                            \
        name, "(of: " type ") -> (member: Float)", .flags = OP_INLINE | OP_VIEW, \
                                                   .view_at = (index)*WORD       \
    }

struct op_family {
    const char *title;
    const struct op *ops;
    size_t count;
};

/* The byte offset of a value in the call frame, or with this bit set, among the constants. */
enum { OPERAND_CONSTANT = 1 };

/* The same taken apart, so that reading a pin is two loads and an addition. */
struct pin_place {
    uint32_t base;
    uint32_t offset;
};

static inline struct pin_place pin_place_of(uint32_t operand)
{
    return (struct pin_place){operand & OPERAND_CONSTANT, operand & ~(uint32_t)OPERAND_CONSTANT};
}

/* One place where an operator is used. */
struct op_use {
    const struct pin_place *operands;
    uint32_t operand_count;
    uint32_t result; /* offsets in the call frame */
    uint32_t scope;
    uint32_t maker;     /* recorded in the primitives it makes */
    struct type input;  /* of the first operand */
    struct type second; /* of the next, if there is one */
    struct type output;
    bool unshared;     /* no other wire carries the models it is given */
    const void *extra; /* for the checker's own operators */
};

enum branch_choice { BRANCH_BY_SIZE, BRANCH_COARSE, BRANCH_FINE };

/* The hidden inputs of every procedure. */
struct world {
    double time;
    double detail;     /* the edge of the block */
    struct vec3 block; /* its low corner */
    enum branch_choice branch;
    /* While a scene runs a model or a driver: by each object's address, its final struct affine. */
    const struct hash_map *matrices;
    bool is_above_blocks; /* a camera will choose the details, and this is outside them all */
};

/* But for the time and the matrices, whose readers leave effects. */
static inline bool worlds_agree(const struct world *a, const struct world *b)
{
    return a->detail == b->detail && vec3_equal(a->block, b->block) && a->branch == b->branch &&
           a->is_above_blocks == b->is_above_blocks;
}

struct op_call {
    char *bases[2]; /* the call frame and the constants */
    const struct op_use *use;
    int64_t fuel; /* work left until the evaluator next looks around */
    struct geometry *geometry;
    const struct geometry_pool *geometry_pool;
    struct mesh_files *files;
    struct diagnostics *notes;
    struct heap heap;
    struct arena scratch; /* an operator that uses it frees it */
    struct text text;     /* the same, but it is only emptied */
    struct world world;
    struct stop *stop;
    /* Replaces a part with a copy whose details are all built. False after op_fail. */
    bool (*build_details)(struct op_call *call, const struct part **part);
    uint32_t blamed_maker; /* of the solid that a failure is about, or 0 */
    bool lacks_matrix;     /* it failed for want of a scene */
    struct effects effects;
    uint32_t stamp;     /* if not 0, it stands in for the maker */
    uint64_t triangles; /* made so far */
    uint64_t lines;
    char message[512];
};

/* Records the message and returns false. */
COLD bool op_fail(struct op_call *call, const char *format, ...) PRINTF_LIKE(2);

/* For an operator that knows its place. */
void op_note(struct op_call *call, enum severity severity, const char *message);
void op_note_at(struct op_call *call, struct span at, uint32_t maker, enum severity severity,
                const char *message);

/* False, after op_fail, if the work should stop. An operator that may take long calls it; one that
 * takes a while takes that from `fuel`, at about a unit for each few nanoseconds. */
bool op_poll(struct op_call *call);

/* Records why the work was stopped, and returns false. */
COLD bool op_fail_stopped(struct op_call *call);

/* Releases the working memory, which a failure may have left. */
void op_call_tidy(struct op_call *call);

/* For each turn of a long loop. False, after op_fail, if the work should stop. Fuel that is taken
 * in other ways counts too, so turns may be of any weight. */
static inline bool op_may_continue(struct op_call *call)
{
    enum { OVERDRAFT = 0x10000 };
    if (--call->fuel > -2 * OVERDRAFT)
        return true;
    call->fuel = -OVERDRAFT;
    return op_poll(call);
}

static inline void *operand_address(const struct op_call *call, uint32_t operand)
{
    return call->bases[operand & OPERAND_CONSTANT] + (operand & ~(uint32_t)OPERAND_CONSTANT);
}

static inline const void *pin(const struct op_call *call, uint32_t index)
{
    const struct pin_place *place = &call->use->operands[index];
    return call->bases[place->base] + place->offset;
}

static inline int64_t pin_int(const struct op_call *call, uint32_t index)
{
    return *(const int64_t *)pin(call, index);
}

static inline double pin_float(const struct op_call *call, uint32_t index)
{
    return *(const double *)pin(call, index);
}

static inline struct vec3 pin_vector(const struct op_call *call, uint32_t index)
{
    return *(const struct vec3 *)pin(call, index);
}

static inline struct axis pin_axis(const struct op_call *call, uint32_t index)
{
    return *(const struct axis *)pin(call, index);
}

static inline const struct block *pin_list(const struct op_call *call, uint32_t index)
{
    return value_block(pin(call, index));
}

static inline const struct frame *pin_frame(const struct op_call *call, uint32_t index)
{
    return pin(call, index);
}

/* Fails unless the Int is from `least` to `most`. `what` names it, as in "the number of sides". */
bool pin_count(struct op_call *call, uint32_t index, const char *what, int64_t least, int64_t most,
               uint32_t *count);

/* Fails unless the String is one of the words, in either case. NULL ends them. */
bool pin_word(struct op_call *call, uint32_t index, const char *const *words, int *found);

/* The file that a String names, from the folder of the procedure's own; NULL after op_fail. For an
 * operator that knows its place. */
const struct mesh_file *pin_file(struct op_call *call, uint32_t index, enum file_form form);
const struct mesh_file *pin_file_coloured(struct op_call *call, uint32_t index, enum file_form form,
                                          const struct colouring *colouring);

/* Where the outputs go, one after another. It overlaps no input. */
static inline void *op_result(const struct op_call *call)
{
    return call->bases[0] + call->use->result;
}

static inline struct scope *op_scope(const struct op_call *call)
{
    return (struct scope *)(call->bases[0] + call->use->scope);
}

/* A negative index counts from the end, and either kind stops at the ends. */
static inline size_t slice_index(int64_t index, size_t count)
{
    return (size_t)(index < 0 ? MAX((int64_t)count + index, 0) : MIN(index, (int64_t)count));
}

COLD bool op_fail_not_finite(struct op_call *call);
COLD bool op_fail_overflow(struct op_call *call);

static inline bool check_divisor(struct op_call *call, double divisor)
{
    return divisor != 0 || op_fail(call, "division by zero");
}

static inline bool give_int(struct op_call *call, int64_t value)
{
    *(int64_t *)op_result(call) = value;
    return true;
}

static inline bool give_float(struct op_call *call, double value)
{
    *(double *)op_result(call) = value;
    return isfinite(value) || op_fail_not_finite(call);
}

static inline bool give_vector(struct op_call *call, struct vec3 value)
{
    *(struct vec3 *)op_result(call) = value;
    return vec3_is_finite(value) || op_fail_not_finite(call);
}

/* Makes the result a new list, and returns its items to be filled in. */
void *give_list(struct op_call *call, size_t count);

bool give_string(struct op_call *call, const char *bytes, size_t length);

/* For outputs that are all Floats, or made of them. */
bool give_floats(struct op_call *call, const double *numbers, size_t count);

#endif
