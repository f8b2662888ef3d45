/* Parts: a graph over runs of primitives, which is also the hierarchy for culling.
 *
 * A part of at most MODEL_CLUSTER primitives is a cluster. How a cluster is laid out depends on
 * where threads happened to put its primitives; everything above clusters, and the order of the
 * primitives, depends on the procedure graph alone.
 *
 * Once a synthesis has been handed out, its parts and primitives do not change, so that any number
 * of models and threads may share them. They are written after their making in three places:
 * - Before a synthesis is handed out, src/vm/resume.c completes it in place. It gives each
 *   suspended part its child, and renews the bounds, counts and flags of the parts above. A part
 *   without PART_HAS_SUSPENDED is never touched.
 * - A selection (src/detail) copies the parts that have details below, and changes only its copies.
 * - An operator may change the primitives of a run that nothing else refers to: see `unshared` in
 *   model.h. */
#ifndef CORBEL_MODEL_PART_H
#define CORBEL_MODEL_PART_H

#include "src/base/hash.h"
#include "src/model/primitive.h"

enum { MODEL_CLUSTER = 32 };

enum part_kind {
    PART_RUN,
    PART_PAIR,
    PART_PAINT,
    PART_REPAINT,
    PART_FINISH,
    PART_NAME,
    PART_MOVE,
    PART_TRANSFORM,
    PART_DETAIL,   /* a suspended branch; its child is set when that has been built */
    PART_SIGHTING, /* in place of that, in a selection: see src/detail */
};

enum part_flag {
    PART_HAS_UNPAINTED = 1,
    PART_HAS_OPAQUE = 2,
    PART_HAS_TRANSLUCENT = 4,
    PART_HAS_SUSPENDED = 8,
    PART_VISITED = 16, /* for whoever resumes the suspended branches */
    PART_HAS_NAMES = 32,
};

struct transform {
    struct affine map; /* it does not flatten */
    uint32_t maker;    /* stands in for that of a shared shape below; else 0 */
};

/* A `detail` whose branches are still to be built. */
struct detail {
    const struct suspension *suspension; /* the synthesiser's; or */
    const struct remaking *remaking;     /* see remake.h */
    double feature;
    struct hash key; /* equal for those that build the same */
    bool is_tied;    /* to memory of whatever built it, so that the key holds only there */
};

struct part {
    struct bounds bounds;
    /* These saturate. */
    uint64_t primitives;
    uint64_t triangles;
    uint64_t lines;
    enum part_kind kind;
    uint32_t flags;
    struct part *child; /* all but a run */
    union {
        const struct primitive *run;
        struct part *second;
        uint32_t rgba;
        enum finish finish;
        const char *name;
        const struct vec3 *move;
        const struct transform *transform;
        struct detail *detail;
        const struct sighting *sighting;
    };
};

/* Whether a part, which may be NULL, has details that are still to be chosen. */
static inline bool part_has_details(const struct part *part)
{
    return part && part->flags & PART_HAS_SUSPENDED;
}

#endif
