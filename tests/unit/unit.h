#ifndef CORBEL_TESTS_UNIT_UNIT_H
#define CORBEL_TESTS_UNIT_UNIT_H

#include "src/base/common.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Each returns the number of tests that failed. */
int test_base(void);
int test_detail(void);
int test_fuzz_inputs(void);
int test_hash(void);
int test_input(void);
int test_maths(void);
int test_model(void);
int test_raster(void);
int test_schedule(void);
int test_solid(void);
int test_store(void);

#endif
