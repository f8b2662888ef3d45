/* The build that the picture shows. */
#ifndef CORBEL_TUI_EDITOR_WORK_MODEL_BUILD_H
#define CORBEL_TUI_EDITOR_WORK_MODEL_BUILD_H

#include "src/vm/lookout.h"
#include "tui/editor/work/build.h"

/* The film that one thread takes from build to build: another frame goes on from its synthesis, and
 * another text takes its objects' models. A zeroed one is ready for use. */
struct model_builder {
    struct film film;
    struct lookout lookout;
    uint64_t edition;    /* that the film has, if it has tapes */
    struct text warning; /* the first that the edition gave */
};

void model_builder_free(struct model_builder *builder);

struct model_build {
    struct build build;
    struct model_builder *builder;
    uint64_t edition; /* builds that share it differ only in their frame */

    struct store_figures reuse; /* during this build */
    struct program *program;    /* held, for the failure's place */
    struct diagnostic failure;  /* without a message if the program's own errors tell */
    const char *warning;        /* the first, or NULL */
};

/* Its task runs it. */
struct model_build *model_build_new(const struct order *order, struct model_builder *builder,
                                    uint64_t edition);

#endif
