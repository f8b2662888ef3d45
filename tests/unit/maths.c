#include "src/maths/maths.h"
#include "src/base/random.h"
#include "tests/unit/unit.h"

#include <math.h>
#include <string.h>

TEST(results_that_are_doubles_are_exact)
{
    assert_true(maths_sine_cosine(30).sine == 0.5);
    assert_true(maths_sine_cosine(-240).cosine == -0.5);
    assert_true(maths_sine_cosine(180).sine == 0);
    assert_true(maths_sine_cosine(360e9 + 90).sine == 1);
    assert_true(maths_atan2(2, 2) == 45);
    assert_true(maths_atan2(0, -1) == 180);
    assert_true(maths_atan2(-1e300, 0) == -90);
    assert_true(maths_pow(10, 22) == 1e22);
    assert_true(maths_pow(-3, 33) == -5559060566555523.0);
    assert_true(maths_pow(9, 0.5) == 3);
    assert_true(maths_pow(2, -1074) == 0x1p-1074);
    assert_true(isnan(maths_pow(-1, 0.5)) && isinf(maths_pow(10, 1e300)));
}

static uint64_t fold(uint64_t hash, double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return random_mix(hash ^ bits);
}

static void assert_near(double got, long double want)
{
    assert_true(fabsl(got - want) <= 2.3e-16L * fabsl(want) + 1e-18L);
}

/* Users' models depend on every bit, so the hash must never change. */
TEST(functions_are_accurate_and_pinned)
{
    const long double radian = 3.14159265358979323846264338328L / 180;
    uint64_t hash = 0;
    for (uint64_t i = 0; i < 20000; i++) {
        const double a = random_unit(i) * 360 - 180;
        const double b = random_unit(~i) * 40 - 20;
        const struct sine_cosine angle = maths_sine_cosine(a);
        const double results[] = {angle.sine, angle.cosine, maths_atan2(a, b),
                                  maths_pow(fabs(a), b)};
        const long double wanted[] = {sinl(a * radian), cosl(a * radian), atan2l(a, b) / radian,
                                      powl(fabs(a), b)};
        for (size_t k = 0; k < COUNT_OF(results); k++) {
            assert_near(results[k], wanted[k]);
            hash = fold(hash, results[k]);
        }
    }
    assert_int_equal(hash, 0x6a8d62cf85800e2d);
}

TEST(random_numbers_are_pinned)
{
    assert_int_equal(random_mix(0), 0xe220a8397b1dcdaf); /* SplitMix64's first output */
    assert_true(random_unit(0) == 0x1.c4415072f63b9p-1);
    assert_int_equal(random_branch(7, 1), 0xde96d70c582694a5);
}

int test_maths(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_that_are_doubles_are_exact),
        cmocka_unit_test(functions_are_accurate_and_pinned),
        cmocka_unit_test(random_numbers_are_pinned),
    };
    return cmocka_run_group_tests_name("maths", tests, NULL, NULL);
}
