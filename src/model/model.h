/* Models: the values that operators pass, and the making of parts (part.h) for them. */
#ifndef CORBEL_MODEL_MODEL_H
#define CORBEL_MODEL_MODEL_H

#include "src/base/arena.h"
#include "src/model/part.h"

#include <stdalign.h>

/* The value on a wire. A few neighbouring primitives need no part, so they join for nothing. */
struct model {
    union {
        struct primitive *run; /* if run_length > 0 */
        struct part *part;     /* else; NULL for no geometry */
    };
    uint64_t run_length;
    struct bounds extent; /* as `bounds` sees it: each detail counts as its frame */
};

/* Where one thread puts geometry. Primitives have their own arena so that they lie side by side. */
struct geometry {
    alignas(CACHE_LINE) struct arena primitives;
    struct arena parts;
    struct shape_shelf *shapes; /* those made lately, for sharing; see solids.h */
    bool numbers_triangles;     /* its patches get their `shifts` */
};

void geometry_init(struct geometry *geometry, struct budget *budget);
size_t geometry_bytes(const struct geometry *geometry);
void geometry_free(struct geometry *geometry);

struct geometry_mark {
    size_t primitives;
    size_t parts;
};

struct geometry_mark geometry_mark(const struct geometry *geometry);

/* Releases all that was made since the mark. */
void geometry_rewind(struct geometry *geometry, struct geometry_mark mark);

static inline struct model model_empty(void)
{
    return (struct model){.extent = bounds_empty()};
}

/* Makes a model of one primitive, for the caller to fill in. */
static inline struct primitive *model_begin(struct geometry *geometry, struct model *model,
                                            const struct bounds *bounds)
{
    model->run = arena_push(&geometry->primitives, sizeof(struct primitive));
    model->run_length = 1;
    model->extent = *bounds;
    return model->run;
}

struct model model_line(struct geometry *geometry, struct vec3 from, struct vec3 to);

/* The counts and bounds of the geometry that was built. */
struct part model_summary(const struct model *model);

/* The model as a part, or NULL if it has no geometry. */
struct part *model_part(struct geometry *geometry, const struct model *model);

/* Whether two models are runs that follow each other, and are short enough to be one. */
static inline bool model_runs_on(const struct model *model, const struct model *next)
{
    return model->run_length && next->run_length &&
           model->run_length + next->run_length <= MODEL_CLUSTER &&
           model->run + model->run_length == next->run;
}

/* Appends `next` to `model`, keeping long chains balanced. */
void model_append(struct geometry *geometry, struct model *model, const struct model *next);

/* Joins any number of models, in order, into a balanced whole. */
struct model_joiner {
    struct geometry *geometry;
    struct model cluster;    /* being filled */
    struct model levels[64]; /* level i holds 2^i clusters, if bit i of `closed` is set */
    uint64_t closed;
};

void model_joiner_start(struct model_joiner *joiner, struct geometry *geometry);
void model_joiner_add(struct model_joiner *joiner, const struct model *model);
struct model model_joiner_finish(struct model_joiner *joiner);

/* These change `model` and leave what it was made of alone, with one exception: `unshared` promises
 * that nothing else refers to the model's run, whose primitives may then be changed in place. */
void model_paint(struct geometry *geometry, struct model *model, uint32_t rgba, bool repaint,
                 bool unshared);
void model_move(struct geometry *geometry, struct model *model, struct vec3 by, bool unshared);

void model_finish(struct geometry *geometry, struct model *model, enum finish finish,
                  bool unshared);
void model_transform(struct geometry *geometry, struct model *model, struct transform transform,
                     bool unshared);

/* For the files that have named parts. An empty name is none. */
void model_name(struct geometry *geometry, struct model *model, const char *name, size_t length);

/* The geometry of a part, which may be NULL. */
static inline struct model model_of_part(struct part *part)
{
    return part ? (struct model){.part = part, .extent = part->bounds} : model_empty();
}

/* Makes the model count as `extent`, whatever it holds. */
void model_enclose(struct geometry *geometry, struct model *model, const struct bounds *extent);

/* A model whose geometry is still to be built. */
struct model model_suspended(struct geometry *geometry, const struct bounds *extent,
                             struct detail detail);

/* Recomputes the part's bounds, counts and flags from what is directly below it. Only for a part
 * that is still being completed: see part.h. */
void part_summarise(struct part *part);

#endif
