#include "src/api/launch.h"
#include "src/check/load.h"
#include "src/check/query.h"
#include "src/model/visit.h"
#include "src/vm/probe.h"
#include "src/vm/synth.h"
#include "tests/unit/unit.h"

static const char lots[] =
    "proc lots(f: Frame, depth: Int, seed: Int, extra: Int) -> (model: Model) {\n"
    "    near, far = split(f, if size(f).x > size(f).y then X else Y, random(seed) * 100%)\n"
    "    box = cube(resize(f, 90%, 90%, 2 + extra))\n"
    "    halves = combine(lots(near, depth - 1, seed * 2, extra),\n"
    "                     lots(far, depth - 1, seed * 2 + 1, 0))\n"
    "    model = if depth == 0 then box else halves\n"
    "}\n";

static const char lots_rewritten[] =
    "// Moved, renamed, and with a row that nothing needs.\n"
    "proc lots(f: Frame, depth: Int, seed: Int, extra: Int) -> (model: Model) {\n"
    "    model = if depth == 0 then building else both // at last\n"
    "    spare = cube(f)\n"
    "    both = combine(lots(a, depth - 1, seed * 2, extra), lots(b, depth - 1, seed*2+1, 0))\n"
    "    building = cube(resize(f, 90%, 90%, 2 + extra))\n"
    "    a, b = split(f, if size(f).x > size(f).y then X else Y, random(seed) * 100%)\n"
    "}\n";

struct bench {
    struct synth_options options;
    struct synthesis *latest;
    struct store_figures figures; /* of that */
    bool is_probed;
};

static struct bench bench_new(size_t reuse)
{
    return (struct bench){.options = {pool_create(1), .memory = (size_t)1 << 30, .max_depth = 100,
                                      .store = store_new(), .reuse = reuse}};
}

/* As in the editor, the last run is still there during the next. */
static void run(struct bench *bench, const char *procs, int seed, int extra)
{
    struct text text = {0};
    text_format(&text,
                "%sproc main() -> (model: Model) {\n"
                "    model = lots(frame((99, 99, 1)), 15, %d, %d)\n}\n",
                procs, seed, extra);
    struct program *program =
        program_load("case.corbel", text.bytes, text.length, &(struct search_path){0});
    struct launch_request request = {.root.model_only = true};
    request.probed = bench->is_probed ? query_proc_named(program, "case.corbel", "lots") : NULL;
    struct tapes *tapes = launch_compile(program, &request, &program->errors);
    assert_non_null(tapes);
    const struct store_figures before = store_figures(bench->options.store);
    struct synthesis *synthesis = synthesise(tapes, &bench->options);
    assert_true(synthesis->succeeded);
    synthesis_free(bench->latest);
    bench->latest = synthesis;
    bench->figures = store_figures_since(store_figures(bench->options.store), before);
    tapes_free(tapes);
    program_free(program);
    text_free(&text);
}

static void bench_free(struct bench *bench)
{
    synthesis_free(bench->latest);
    store_free(bench->options.store);
    pool_destroy(bench->options.pool);
}

TEST(a_change_at_the_bottom_rebuilds_one_path)
{
    struct bench bench = bench_new((size_t)1 << 30);
    run(&bench, lots, 1, 0);
    assert_int_equal(bench.figures.reused, 0);
    run(&bench, lots, 1, 5);
    assert_true(store_share_reused(&bench.figures) > 0.98);
    assert_in_range(bench.figures.reused, 5, 15);
    assert_true(bench.latest->model->bounds.high.z > 3);
    bench_free(&bench);
}

TEST(layout_costs_nothing_and_primitives_follow_their_row)
{
    struct bench bench = bench_new((size_t)1 << 30);
    run(&bench, lots, 1, 0);
    run(&bench, lots_rewritten, 1, 0);
    assert_true(store_share_reused(&bench.figures) > 0.999);
    const uint32_t maker = primitive_at(bench.latest->model, 777).primitive.maker;
    assert_int_equal(span_position(tapes_maker(bench.latest->tapes, maker)->at).line, 6);
    bench_free(&bench);
}

TEST(the_store_keeps_to_its_budget)
{
    enum { BUDGET = 8 << 20, ONE_RUN = 3 << 20 };
    struct bench bench = bench_new(BUDGET);
    for (int seed = 1; seed <= 8; seed++) {
        run(&bench, lots, 1000 + seed, 0);
        assert_in_range(bench.figures.bytes, 0, BUDGET + ONE_RUN);
    }
    run(&bench, lots, 1007, 0);
    assert_true(store_share_reused(&bench.figures) > 0.99);
    run(&bench, lots, 1001, 0);
    assert_int_equal(bench.figures.reused, 0);
    bench_free(&bench);
}

TEST(a_model_larger_than_the_budget_is_still_reused)
{
    struct bench bench = bench_new(1 << 20);
    run(&bench, lots, 1, 0);
    for (int extra = 1; extra < 40; extra++) {
        run(&bench, lots, 1, extra);
        assert_true(store_share_reused(&bench.figures) > 0.98);
    }
    bench_free(&bench);
}

TEST(reused_calls_keep_their_numbers)
{
    struct bench bench = bench_new((size_t)1 << 30);
    bench.is_probed = true;
    for (uint32_t call = 1; call < 65535; call += 20011) {
        bench.options.probed_call = call;
        run(&bench, lots, 1, 0);
        assert_int_equal(probe_call_count(bench.latest), 65535);
        assert_true(probe_open(bench.latest));
        assert_true(call == 1 || store_share_reused(&bench.figures) > 0.98);
    }
    bench_free(&bench);
}

int test_store(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_at_the_bottom_rebuilds_one_path),
        cmocka_unit_test(layout_costs_nothing_and_primitives_follow_their_row),
        cmocka_unit_test(the_store_keeps_to_its_budget),
        cmocka_unit_test(a_model_larger_than_the_budget_is_still_reused),
        cmocka_unit_test(reused_calls_keep_their_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
