#include <stdio.h>
#include <stdlib.h>

#include "src/base/memory.h"
#include "src/base/random.h"
#include "src/scene/schedule.h"
#include "tests/unit/unit.h"

enum { NODES = 3000, PARENTS = 2 };

struct cell {
    const struct cell *parents[PARENTS];
    bool reads_time;
    bool follows_time;
    bool fails;
    int runs;
    uint64_t value;
};

struct sheet {
    struct arena arena;
    struct schedule schedule;
    struct diagnostics errors;
    uint64_t time;
    struct cell cells[NODES];
};

static uint64_t value_of(const struct sheet *sheet, const struct cell *cell)
{
    uint64_t value = cell->reads_time ? sheet->time : 1;
    for (int i = 0; i < PARENTS; i++)
        value = random_mix(value + (cell->parents[i] ? cell->parents[i]->value : 0));
    return value;
}

static enum node_outcome run_cell(void *context, const struct schedule_node *node,
                                  struct node_kit *kit)
{
    const struct sheet *sheet = context;
    struct cell *cell = node->subject;
    cell->runs++;
    cell->value = value_of(sheet, cell);
    if (!cell->fails)
        return cell->reads_time ? OUTCOME_TIMED : OUTCOME_STEADY;
    snprintf(kit->message, sizeof kit->message, "%td", cell - sheet->cells);
    kit->failure = (struct diagnostic){SEVERITY_ERROR, .message = kit->message};
    return OUTCOME_FAILED;
}

static struct sheet *sheet_new(uint64_t seed)
{
    struct sheet *sheet = memory_zeroed(1, sizeof *sheet);
    sheet->schedule =
        (struct schedule){&sheet->arena, pool_create(4), sheet, run_cell, .free_tool = free};
    for (uint32_t i = 0; i < NODES; i++) {
        struct cell *cell = &sheet->cells[i];
        seed = random_mix(seed);
        cell->reads_time = seed % 50 == 0;
        cell->follows_time = cell->reads_time;
        schedule_add(&sheet->schedule, cell, 0, seed % 70 == 0);
        for (int k = 0; i > 0 && k < PARENTS; k++) {
            seed = random_mix(seed);
            if (seed >> 62 == 0)
                continue;
            const uint32_t parent = (uint32_t)(seed % i);
            cell->parents[k] = &sheet->cells[parent];
            cell->follows_time |= cell->parents[k]->follows_time;
            schedule_depend(&sheet->schedule, parent);
        }
    }
    return sheet;
}

static void sheet_free(struct sheet *sheet)
{
    pool_destroy(sheet->schedule.pool);
    diagnostics_free(&sheet->errors);
    arena_free(&sheet->arena);
    free(sheet);
}

TEST(nodes_run_after_their_parents_and_again_only_for_the_time)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        struct sheet *sheet = sheet_new(seed);
        for (int frame = 1; frame <= 5; frame++) {
            sheet->time = (uint64_t)frame;
            assert_true(schedule_run(&sheet->schedule, NULL, &sheet->errors));
            for (const struct cell *cell = sheet->cells; cell < sheet->cells + NODES; cell++) {
                assert_int_equal(cell->value, value_of(sheet, cell));
                assert_int_equal(cell->runs, cell->follows_time ? frame : 1);
            }
        }
        sheet_free(sheet);
    }
}

TEST(the_earliest_failure_is_reported)
{
    for (uint64_t seed = 0; seed < 10; seed++) {
        struct sheet *sheet = sheet_new(seed);
        for (size_t i = 700; i < NODES; i += 100)
            sheet->cells[i].fails = true;
        assert_false(schedule_run(&sheet->schedule, NULL, &sheet->errors));
        assert_int_equal(sheet->errors.error_count, 1);
        assert_string_equal(diagnostics_first_error(&sheet->errors)->message, "700");
        sheet_free(sheet);
    }
}

int test_schedule(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_run_after_their_parents_and_again_only_for_the_time),
        cmocka_unit_test(the_earliest_failure_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
