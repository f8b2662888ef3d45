#include "src/os/file.h"
#include "tests/fuzz/targets.h"
#include "tests/unit/unit.h"

#include <glob.h>

TEST(every_kept_input_passes_its_target)
{
    for (const struct fuzz_target *target = fuzz_targets; target->name; target++) {
        struct text text = {0};
        glob_t found;
        text_format(&text, "%s/tests/fuzz/inputs/%s/*", SOURCE_FOLDER, target->name);
        assert_int_equal(glob(text.bytes, 0, NULL, &found), 0);
        for (size_t i = 0; i < found.gl_pathc; i++) {
            text_set_length(&text, 0);
            assert_int_equal(file_read(found.gl_pathv[i], true, &text), 0);
            target->run(&text);
        }
        globfree(&found);
        text_free(&text);
    }
}

int test_fuzz_inputs(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kept_input_passes_its_target)};
    return cmocka_run_group_tests_name("fuzz inputs", tests, NULL, NULL);
}
