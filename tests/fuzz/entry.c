/* libFuzzer's way in to the target that FUZZ_TARGET names. */
#include "src/base/memory.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/targets.h"

#include <locale.h>
#include <string.h>

static const struct fuzz_target *target = fuzz_targets;

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    (void)count;
    (void)arguments;
    setlocale(LC_CTYPE, "C.UTF-8");
    const char *name = getenv("FUZZ_TARGET");
    FUZZ_REQUIRE(name);
    while (target->name && strcmp(target->name, name) != 0)
        target++;
    FUZZ_REQUIRE(target->name);
    return 0;
}

static void run(void *input)
{
    target->run(input);
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t length)
{
    struct text input = {memory_string(bytes, length), length, length + 1};
    FUZZ_REQUIRE(memory_guard(run, &input));
    text_free(&input);
    return 0;
}
