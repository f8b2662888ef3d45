#include "src/mesh/facets.h"
#include "src/model/visit.h"
#include "tests/unit/scene.h"
#include "tests/unit/unit.h"

#include <stdlib.h>

static int height_of(const struct part *part)
{
    if (part->kind != PART_PAIR)
        return 0;
    const int first = height_of(part->child);
    const int second = height_of(part->second);
    return 1 + MAX(first, second);
}

static struct model box_at(struct geometry *geometry, int x)
{
    return solid(geometry, frame_aligned(vec3(x, 0, 0), vec3(1, 1, 1)), 0);
}

static void assert_in_order(const struct part *root, uint64_t count)
{
    placed_parts pending = {0};
    uint64_t seen = 0;
    ARRAY_PUSH(NULL, &pending, place_model(root));
    for (struct placed_part run; next_run(&pending, 0, &run);) {
        assert_int_equal(run.first, seen);
        for (uint64_t i = 0; i < run.part->primitives; i++)
            assert_true(run.part->run[i].origin.x == (double)seen++);
    }
    assert_int_equal(seen, count);
    free(pending.items);
}

TEST(chains_stay_shallow_and_in_order)
{
    enum { COUNT = 50000 };
    for (int at_front = 0; at_front < 2; at_front++) {
        struct geometry geometry = {0};
        struct model chain = model_empty();
        for (int i = 0; i < COUNT; i++) {
            struct model box = box_at(&geometry, at_front ? COUNT - 1 - i : i);
            model_append(&geometry, at_front ? &box : &chain, at_front ? &chain : &box);
            chain = at_front ? box : chain;
        }
        assert_in_range(height_of(chain.part), 1, 100);
        assert_in_order(chain.part, COUNT);
        geometry_free(&geometry);
    }
}

static uint32_t first_colour(struct geometry *geometry, const struct model *model)
{
    const struct placed_part run = place_model(model_part(geometry, model));
    return placed_look(&run, run.part->run).rgba;
}

TEST(paint_fills_in_and_repaint_overrides)
{
    struct geometry geometry = {0};
    struct model bare = box_at(&geometry, 0);
    const struct model second = box_at(&geometry, 1);
    model_append(&geometry, &bare, &second);
    struct model painted = bare;
    model_paint(&geometry, &painted, 0xff000001, false, false);
    model_paint(&geometry, &painted, 0xff000002, false, false);
    assert_int_equal(first_colour(&geometry, &painted), 0xff000001);
    model_paint(&geometry, &painted, 0x80000003, true, false);
    model_paint(&geometry, &painted, 0xff000004, false, false);
    assert_int_equal(first_colour(&geometry, &painted), 0x80000003);
    assert_int_equal(painted.part->flags, PART_HAS_TRANSLUCENT);
    assert_int_equal(first_colour(&geometry, &bare), UNPAINTED_RGBA);
    geometry_free(&geometry);
}

TEST(a_cylinders_bounds_are_those_of_its_corners)
{
    const struct frame upright = frame_aligned(vec3(1, 2, 3), vec3(2, 1, 3));
    for (uint32_t sides = 3; sides < 70; sides++) {
        const struct frame frame =
            frame_turned(&upright, (int)sides % 3, 13.0 * sides, vec3(0, 0, 0));
        struct geometry geometry = {0};
        const struct model model = solid(&geometry, frame, sides);
        struct bounds corners = bounds_empty();
        for (uint32_t set = 0; set < facets_count(model.run); set++) {
            struct facets facets;
            facets_of(&(struct placed_primitive){.primitive = *model.run}, set, &facets);
            for (uint32_t i = 0; i < facets.point_count; i++)
                bounds_include(&corners, vec3_add(model.run->origin, facets.points[i]));
        }
        assert_true(vec3_length(vec3_subtract(corners.low, model.extent.low)) < 1e-6);
        assert_true(vec3_length(vec3_subtract(corners.high, model.extent.high)) < 1e-6);
        geometry_free(&geometry);
    }
}

int test_model(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chains_stay_shallow_and_in_order),
        cmocka_unit_test(paint_fills_in_and_repaint_overrides),
        cmocka_unit_test(a_cylinders_bounds_are_those_of_its_corners),
    };
    return cmocka_run_group_tests_name("model", tests, NULL, NULL);
}
