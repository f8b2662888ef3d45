/* An assertion that holds whatever the flags are. */
#ifndef CORBEL_TESTS_FUZZ_REQUIRE_H
#define CORBEL_TESTS_FUZZ_REQUIRE_H

#include <stdio.h>
#include <stdlib.h>

#define FUZZ_REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition))

static inline _Noreturn void fuzz_fail(const char *condition)
{
    fprintf(stderr, "does not hold: %s\n", condition);
    abort();
}

#endif
