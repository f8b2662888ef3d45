#include "src/base/hash.h"
#include "src/base/hash_map.h"
#include "tests/unit/unit.h"

#include <math.h>
#include <stdio.h>

/* The published vectors hash the bytes 0, 1, 2 and so on. OpenSSL's SIPHASH gives these too. */
TEST(it_gives_the_published_vectors)
{
    static const struct {
        size_t length;
        const char *digest;
    } vectors[] = {
        {0, "a3817f04ba25a8e66df67214c7550293"},  {1, "da87c1d86b99af44347659119b22fc45"},
        {8, "3b62a9ba6258f5610f83e264f31497b4"},  {15, "5493e99933b0a8117e08ec0f97cfc3d9"},
        {63, "5150d1772f50834a503e069a973fbd7c"},
    };
    unsigned char message[64];
    for (size_t i = 0; i < sizeof message; i++)
        message[i] = (unsigned char)i;
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        const struct hash hash = hash_of_bytes(message, vectors[i].length);
        char digest[33];
        for (size_t k = 0; k < 16; k++)
            snprintf(digest + 2 * k, 3, "%02x",
                     (unsigned)((k < 8 ? hash.low : hash.high) >> k % 8 * 8 & 0xff));
        assert_string_equal(digest, vectors[i].digest);
    }
    struct hasher hasher = hasher_start();
    hasher_add_word(&hasher, 0x0706050403020100);
    assert_true(hash_equal(hasher_finish(&hasher), hash_of_bytes(message, 8)));
}

/* 54 of them for each size: both signs, with one of the low bits set or none. */
static double variant(double size, int index)
{
    const double number = index / 2 ? size * (1 + ldexp(1, -27 - (index / 2 - 1))) : size;
    return index % 2 ? -number : number;
}

TEST(signs_and_last_bits_change_each_half_of_a_key)
{
    enum { VARIANTS = 54 };
    struct arena arena = {0};
    struct hash_map seen = {0};
    for (int i = 0; i < VARIANTS * VARIANTS * VARIANTS; i++) {
        struct hasher hasher = hasher_start();
        hasher_add_float(&hasher, variant(2, i % VARIANTS));
        hasher_add_float(&hasher, variant(1, i / VARIANTS % VARIANTS));
        hasher_add_float(&hasher, variant(1, i / VARIANTS / VARIANTS));
        const struct hash hash = hasher_finish(&hasher);
        const struct hash halves[] = {{hash.low, hash.low}, {hash.high, hash.high}};
        for (size_t k = 0; k < COUNT_OF(halves); k++) {
            assert_null(hash_map_get(&seen, halves[k]));
            hash_map_put(&arena, &seen, halves[k], &arena);
        }
    }
    arena_free(&arena);
}

TEST(neighbouring_runs_of_bytes_stay_apart)
{
    struct hasher hashers[2] = {hasher_start(), hasher_start()};
    for (size_t i = 0; i < 2; i++) {
        const char *const bytes = "a\0";
        hasher_add_bytes(&hashers[i], bytes, i + 1);
        hasher_add_bytes(&hashers[i], bytes + 1 + i, 1 - i);
    }
    assert_false(hash_equal(hasher_finish(&hashers[0]), hasher_finish(&hashers[1])));
}

int test_hash(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gives_the_published_vectors),
        cmocka_unit_test(signs_and_last_bits_change_each_half_of_a_key),
        cmocka_unit_test(neighbouring_runs_of_bytes_stay_apart),
    };
    return cmocka_run_group_tests_name("hash", tests, NULL, NULL);
}
