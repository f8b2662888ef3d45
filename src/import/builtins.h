/* What each of Apparance's operators becomes. */
#ifndef CORBEL_IMPORT_BUILTINS_H
#define CORBEL_IMPORT_BUILTINS_H

#include "src/base/common.h"

enum builtin_flag {
    BUILTIN_SMALL = 1,  /* it is written where it is used, if that is one place */
    BUILTIN_VECTOR = 2, /* it makes a Vector of its three inputs */
    BUILTIN_MERGE = 4,  /* its pattern is a call that takes those inputs that are not empty */
    BUILTIN_ASSET = 8,  /* its first input names something of the host's */
    BUILTIN_FILE = 16,  /* it would touch a file */
};

struct builtin {
    const char *id;
    const char *outputs; /* names for their rows, with spaces between */
    /* The expression. Inputs are digits, counted from the first pin:
     *   $P    the input
     *   @P    it as an Axis
     *   ^P    a side (low, middle or high) as a fraction
     *   &PU   it as a Length in the units U
     *   &xPU  the same for its x, y or z */
    const char *pattern;
    uint32_t flags;
    const char *output_ids; /* in the order of `outputs`; NULL if they count from the first pin */
    int first_pin;          /* 0 for 100 */
};

/* Whether a translation may call the Corbel operator of this name. */
bool builtins_may_call(const char *name);

/* NULL if it is unknown. */
const struct builtin *builtin_find(const char *id);

#endif
