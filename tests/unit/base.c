#include "src/base/arena.h"
#include "src/base/memory.h"
#include "src/base/suggest.h"
#include "src/os/output_file.h"
#include "src/os/pool.h"
#include "src/os/system.h"
#include "tests/unit/unit.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

TEST(an_arena_pops_back_across_its_chunks)
{
    enum { COUNT = 5000, BYTES = 1000 };
    struct budget budget = {.limit = SIZE_MAX};
    struct arena arena = {.budget = &budget};
    static char *pushed[COUNT];
    for (int i = 0; i < COUNT; i++)
        pushed[i] = memset(arena_push(&arena, BYTES), i % 100, BYTES);
    for (int i = COUNT; i-- > 0;) {
        assert_int_equal(arena_used(&arena), (i + 1) * BYTES);
        assert_int_equal(pushed[i][BYTES - 1], i % 100);
        arena_pop(&arena, pushed[i]);
    }
    assert_true(atomic_load(&budget.total) < 100000);
    arena_free(&arena);
    assert_int_equal(atomic_load(&budget.total), 0);
}

static void push_for_ever(void *arena)
{
    for (;;)
        arena_push(arena, 4096);
}

TEST(a_spent_budget_leaves_through_the_guard)
{
    struct budget budget = {.limit = 1 << 20};
    struct arena arena = {.budget = &budget};
    assert_false(memory_guard(push_for_ever, &arena));
    assert_true(atomic_load(&budget.spent));
    assert_in_range(atomic_load(&budget.total), 1 << 19, 1 << 20);
    arena_free(&arena);
}

struct nest {
    struct pool *pool;
    atomic_size_t total;
};

static void add_index(void *context, size_t index, int thread)
{
    (void)thread;
    atomic_fetch_add(&((struct nest *)context)->total, index);
}

static void add_hundred(void *context, size_t index, int thread)
{
    (void)index;
    (void)thread;
    pool_for(((struct nest *)context)->pool, 100, add_index, context);
}

TEST(loops_on_the_pool_nest)
{
    for (int threads = 1; threads <= 7; threads += 3) {
        struct nest nest = {.pool = pool_create(threads)};
        pool_for(nest.pool, 50, add_hundred, &nest);
        assert_int_equal(atomic_load(&nest.total), 50 * 4950);
        pool_destroy(nest.pool);
    }
}

struct visit {
    struct pool *other; /* has only its outside thread */
    pthread_mutex_t lock;
    atomic_int arrived;
    atomic_int wrong;
};

static void count_if_not_outside(void *context, size_t index, int thread)
{
    struct visit *visit = context;
    (void)index;
    visit->wrong += thread != 0 || pool_this_thread(visit->other) != 0;
    visit->wrong += pool_occupation(visit->other).activity != ACTIVITY_WAITING;
}

static void visit_other_pool(void *context, size_t index, int thread)
{
    struct visit *visit = context;
    (void)index;
    (void)thread;
    for (visit->arrived++; visit->arrived < 3;)
        sched_yield();
    pthread_mutex_lock(&visit->lock);
    pool_for(visit->other, 1, count_if_not_outside, visit);
    pthread_mutex_unlock(&visit->lock);
}

TEST(a_thread_of_one_pool_is_the_outside_thread_of_another)
{
    struct pool *pool = pool_create(3);
    struct visit visit = {pool_create(1), .lock = PTHREAD_MUTEX_INITIALIZER};
    pool_set_activity(pool, ACTIVITY_DRAWING);
    pool_for(pool, 3, visit_other_pool, &visit);
    assert_int_equal(visit.wrong, 0);
    pool_destroy(visit.other);
    pool_destroy(pool);
}

TEST(floats_print_short_and_read_back)
{
    const double numbers[] = {0.1, 0.1 + 0.2, -0.0, 1e21, 2.2250738585072014e-308};
    struct text text = {0};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        text_add_float(&text, numbers[i]);
        text_add(&text, " ");
    }
    assert_string_equal(text.bytes, "0.1 0.30000000000000004 0 1e+21 2.2250738585072014e-308 ");
    text_free(&text);
}

TEST(users_text_stays_text)
{
    const char hostile[] = "\x1b[2J\xc2\x9b\xff\t\xe6\xa1\x8c\"";
    struct text text = {0};
    assert_int_equal(text_add_printable(&text, hostile, strlen(hostile)), 10);
    text_add_quoted(&text, hostile, strlen(hostile));
    assert_string_equal(text.bytes,
                        "?[2J?? \xe6\xa1\x8c\"\"\\u001b[2J\\u009b\\ufffd\\t\xe6\xa1\x8c\\\"\"");
    text_free(&text);
}

TEST(suggestions_are_near_or_absent)
{
    const char *const cases[][2] = {
        {"heigth", "height"}, {"WIDTH", "width"}, {"cyl", "cylinder"}, {"q", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct suggestion suggestion = {.typed = cases[i][0]};
        suggest_offer(&suggestion, "x");
        for (size_t known = 0; known < 3; known++)
            suggest_offer(&suggestion, cases[known][1]);
        assert_ptr_equal(suggestion.best, cases[i][1]);
    }
}

TEST(the_tightest_cgroup_counts)
{
    /* Each file is added to those before it. NULL makes a folder. */
    static const struct {
        const char *name;
        const char *content;
        double cores;
        double memory;
    } steps[] = {
        {"own", "5:cpuset:/b\n4:cpuacct,cpu:/a/gone\n3:memory:/\n0::/a\n", INFINITY, INFINITY},
        {"a", NULL, INFINITY, INFINITY},
        {"a/memory.max", "max\n", INFINITY, INFINITY},
        {"memory.max", "4096\n", INFINITY, 4096},
        {"a/cpu.max", "350 100\n", 3.5, 4096},
        {"cpu", NULL, 3.5, 4096},
        {"cpu/cpu.cfs_period_us", "100000\n", 3.5, 4096},
        {"cpu/cpu.cfs_quota_us", "-1\n", 3.5, 4096},
        {"cpu/b", NULL, 3.5, 4096},
        {"cpu/b/cpu.cfs_period_us", "100000\n", 3.5, 4096},
        {"cpu/b/cpu.cfs_quota_us", "1000\n", 3.5, 4096},
        {"cpu/a", NULL, 3.5, 4096},
        {"cpu/a/cpu.cfs_period_us", "50000\n", 3.5, 4096},
        {"cpu/a/cpu.cfs_quota_us", "75000\n", 1.5, 4096},
        {"memory", NULL, 1.5, 4096},
        {"memory/memory.limit_in_bytes", "1024\n", 1.5, 1024},
    };
    char mounts[] = "/tmp/corbel-cgroup-XXXXXX";
    assert_non_null(mkdtemp(mounts));
    struct arena arena = {0};
    const char *own = arena_format(&arena, "%s/own", mounts);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const char *path = arena_format(&arena, "%s/%s", mounts, steps[i].name);
        const char *content = steps[i].content;
        assert_int_equal(content ? file_write(path, content, strlen(content)) : mkdir(path, 0700),
                         0);
        assert_true(cgroup_limit(own, mounts, CGROUP_CORES) == steps[i].cores);
        assert_true(cgroup_limit(own, mounts, CGROUP_MEMORY) == steps[i].memory);
    }
    for (size_t i = COUNT_OF(steps); i-- > 0;)
        assert_int_equal(remove(arena_format(&arena, "%s/%s", mounts, steps[i].name)), 0);
    assert_int_equal(rmdir(mounts), 0);
    arena_free(&arena);
}

int test_base(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arena_pops_back_across_its_chunks),
        cmocka_unit_test(a_spent_budget_leaves_through_the_guard),
        cmocka_unit_test(loops_on_the_pool_nest),
        cmocka_unit_test(a_thread_of_one_pool_is_the_outside_thread_of_another),
        cmocka_unit_test(floats_print_short_and_read_back),
        cmocka_unit_test(users_text_stays_text),
        cmocka_unit_test(suggestions_are_near_or_absent),
        cmocka_unit_test(the_tightest_cgroup_counts),
    };
    return cmocka_run_group_tests_name("base", tests, NULL, NULL);
}
