#include "src/base/memory.h"
#include "tests/unit/unit.h"

static void run_all(void *failures)
{
    *(int *)failures = test_base() + test_hash() + test_maths() + test_model() + test_raster() +
                       test_detail() + test_schedule() + test_solid() + test_store() +
                       test_input() + test_fuzz_inputs();
}

int main(void)
{
    int failures = 1;
    return !memory_guard(run_all, &failures) || failures > 0;
}
