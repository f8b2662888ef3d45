/* One fuzzing target for each parser. A target aborts if it sees a fault. */
#ifndef CORBEL_TESTS_FUZZ_TARGETS_H
#define CORBEL_TESTS_FUZZ_TARGETS_H

#include "src/base/text.h"

struct fuzz_target {
    const char *name; /* also of its folder in inputs/ */
    void (*run)(const struct text *input);
};

/* One without a name ends them. */
extern const struct fuzz_target fuzz_targets[];

#endif
