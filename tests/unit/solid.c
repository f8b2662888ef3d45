/* Booleans, judged from their triangles. CORBEL_SOLID_ROUNDS multiplies the random cases. */
#include "src/mesh/solids.h"
#include "src/solid/boolean.h"
#include "src/solid/exact.h"
#include "tests/unit/unit.h"

#include <stdlib.h>
#include <string.h>

enum { GRID = 5 };

struct bench {
    struct geometry geometry;
    struct geometry_pool pool;
    uint64_t round;
    uint64_t draws;
    /* What is done to every operand. */
    double size;
    struct vec3 place;
    int turns;
    struct linear turn[3];
};

static uint64_t rounds(uint64_t usual)
{
    const char *factor = getenv("CORBEL_SOLID_ROUNDS");
    return usual * (factor ? strtoull(factor, NULL, 10) : 1);
}

static double fraction(struct bench *bench)
{
    return random_unit(random_branch(bench->round, bench->draws++));
}

static int below(struct bench *bench, int count)
{
    return (int)(fraction(bench) * count);
}

static struct linear any_turn(struct bench *bench)
{
    const double y = 4 * fraction(bench) - 2;
    const int kind = below(bench, 4);
    const struct vec3 axis = kind < 2 ? vec3(kind, 0, !kind) : vec3_unit(vec3(1, y, 2));
    return linear_rotation(axis, kind == 0 ? 45 : 360 * fraction(bench));
}

static void bench_start(struct bench *bench, uint64_t round)
{
    static const double sizes[] = {1, 1, 0.3, 1e-4, 1e4};
    *bench = (struct bench){.pool.geometries = &bench->geometry, .round = round};
    bench->size = sizes[below(bench, COUNT_OF(sizes))];
    bench->place = vec3_scale(vec3(1, -0.7, 0.1), below(bench, 4) ? 0 : 1e6 * bench->size);
    bench->turns = below(bench, 4);
    for (int i = 0; i < bench->turns; i++)
        bench->turn[i] = any_turn(bench);
}

static void place_operand(struct bench *bench, struct model *all, struct model model)
{
    for (int i = 0; i < bench->turns; i++)
        model_transform(&bench->geometry, &model, (struct transform){.map.linear = bench->turn[i]},
                        true);
    model_move(&bench->geometry, &model, bench->place, true);
    model_append(&bench->geometry, all, &model);
}

static struct model primitive_in(struct bench *bench, const struct frame *frame, unsigned sides)
{
    struct model model;
    const struct bounds bounds = frame_bounds(frame);
    primitive_fill_frame(model_begin(&bench->geometry, &model, &bounds),
                         sides ? SHAPE_CYLINDER : SHAPE_BOX, frame);
    model.run->sides = sides & 0xff;
    model.run->look =
        look_painted(0xff000000U | (bench->round % 2 ? (unsigned)below(bench, 3) : 0));
    return model;
}

static struct model combined(struct bench *bench, struct model a, struct model b,
                             enum boolean_rule rule)
{
    struct model result;
    struct solid_fault fault;
    if (!solid_combine(&bench->pool, model_part(&bench->geometry, &a),
                       model_part(&bench->geometry, &b), rule, &result, &fault))
        fail_msg("round %d: fault %d", (int)bench->round, fault.kind);
    return result;
}

/* In units of the bench's size. It fails unless each edge is matched by one that runs against it.
 */
static struct solid_measures measured(struct bench *bench, struct model model)
{
    struct solid_measures measures = {0};
    const struct part *part = model_part(&bench->geometry, &model);
    uint64_t unmatched = 0;
    for (uint64_t i = 0; part && i < part->primitives; i++) {
        const struct placed_primitive placed = primitive_at(part, i);
        const struct vec3 origin = vec3_subtract(placed.primitive.origin, bench->place);
        struct facets facets;
        for (uint32_t set = 0; set < facets_count(&placed.primitive); set++) {
            facets_of(&placed, set, &facets);
            for (uint32_t k = 0; k < facets.triangle_count; k++) {
                struct vec3 at[3];
                for (int c = 0; c < 3; c++)
                    at[c] = vec3_divide(vec3_add(origin, facets.points[facets.triangles[k][c]]),
                                        bench->size);
                for (int c = 0; c < 3; c++)
                    unmatched += random_branch(vec3_hash(at[c]), vec3_hash(at[(c + 1) % 3])) -
                                 random_branch(vec3_hash(at[(c + 1) % 3]), vec3_hash(at[c]));
                const struct vec3 cross =
                    vec3_cross(vec3_subtract(at[1], at[0]), vec3_subtract(at[2], at[0]));
                measures.volume += vec3_dot(cross, at[0]) / 6;
                measures.area += vec3_length(cross) / 2;
            }
        }
    }
    if (unmatched)
        fail_msg("round %d: the result is open", (int)bench->round);
    return measures;
}

static void expect(const struct bench *bench, const char *what, double got, double wanted)
{
    if (!(fabs(got - wanted) <= 1e-4 + 1e-5 * fabs(wanted)))
        fail_msg("round %d: %s is %.7g, not %.7g", (int)bench->round, what, got, wanted);
}

static struct frame grid_frame(struct bench *bench, int low[3], int high[3])
{
    struct frame frame = frame_aligned(vec3(0, 0, 0), vec3(0, 0, 0));
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = below(bench, GRID);
        high[axis] = low[axis] + 1 + below(bench, GRID - low[axis]);
        frame.origin.at[axis] = low[axis] * bench->size;
        frame.size.at[axis] = (high[axis] - low[axis]) * bench->size;
    }
    return frame;
}

/* With an empty layer all round. */
typedef bool cells[GRID + 2][GRID + 2][GRID + 2];

static struct model some_boxes(struct bench *bench, cells filled)
{
    struct model all = model_empty();
    memset(filled, 0, sizeof(cells));
    for (int count = 1 + below(bench, 7); count > 0; count--) {
        int low[3];
        int high[3];
        const struct frame frame = grid_frame(bench, low, high);
        place_operand(bench, &all, primitive_in(bench, &frame, 0));
        for (int x = low[0]; x < high[0]; x++)
            for (int y = low[1]; y < high[1]; y++)
                memset(&filled[x + 1][y + 1][low[2] + 1], true, (size_t)(high[2] - low[2]));
    }
    return all;
}

static struct solid_measures combine_cells(cells a, cells b, enum boolean_rule rule)
{
    for (size_t i = 0; i < sizeof(cells); i++) {
        bool *cell = (bool *)a + i;
        const bool other = ((bool *)b)[i];
        *cell = rule == BOOLEAN_UNION ? *cell || other
                                      : *cell && other == (rule == BOOLEAN_INTERSECTION);
    }
    struct solid_measures measures = {0};
    for (int x = 1; x < GRID + 2; x++) {
        for (int y = 1; y < GRID + 2; y++) {
            for (int z = 1; z < GRID + 2; z++) {
                measures.volume += a[x][y][z];
                measures.area += (a[x][y][z] != a[x - 1][y][z]) + (a[x][y][z] != a[x][y - 1][z]) +
                                 (a[x][y][z] != a[x][y][z - 1]);
            }
        }
    }
    return measures;
}

TEST(chains_of_boxes_agree_with_counted_cells)
{
    for (uint64_t round = 0; round < rounds(150); round++) {
        struct bench bench;
        bench_start(&bench, round);
        cells filled;
        struct model model = some_boxes(&bench, filled);
        for (int step = 0; step < 6; step++) {
            cells others;
            const struct model other = some_boxes(&bench, others);
            const enum boolean_rule rule = (enum boolean_rule)(below(&bench, 5) / 2);
            model = combined(&bench, model, other, rule);
            const struct solid_measures wanted = combine_cells(filled, others, rule);
            const struct solid_measures got = measured(&bench, model);
            expect(&bench, "the volume", got.volume, wanted.volume);
            expect(&bench, "the area", got.area, wanted.area);
        }
        geometry_free(&bench.geometry);
    }
}

/* On the grid, so that they touch in every awkward way; or now and then anywhere. */
static struct model some_shapes(struct bench *bench)
{
    static const struct solid solids[] = {{SOLID_SPHERE, .counts = {8, 4}},
                                          {SOLID_SPHERE, .counts = {12, 6}},
                                          {SOLID_CONE, .counts = {12}},
                                          {SOLID_CONE, .counts = {4}, .share = 0.5},
                                          {SOLID_TORUS, .counts = {12, 4}, .share = 0.25},
                                          {SOLID_BOX, BOX_ALL_FACES, .counts = {2, 3, 1}},
                                          {.kind = SOLID_WEDGE},
                                          {.kind = SOLID_WEDGE}};
    static const unsigned sides[] = {0, 0, 4, 16};
    struct model all = model_empty();
    for (int count = 1 + below(bench, 4); count > 0; count--) {
        int low[3];
        int high[3];
        struct frame frame = grid_frame(bench, low, high);
        const int axis = below(bench, 3);
        frame = frame_reoriented(&frame, axis, below(bench, 4));
        if (below(bench, 6) == 0)
            frame = frame_turned(&frame, axis, 90 * fraction(bench), vec3(0.5, 0.5, 0.5));
        const size_t kind = (size_t)below(bench, COUNT_OF(solids) + COUNT_OF(sides));
        if (kind >= COUNT_OF(solids)) {
            place_operand(bench, &all, primitive_in(bench, &frame, sides[kind - COUNT_OF(solids)]));
            continue;
        }
        struct arena scratch = {0};
        struct model model =
            model_of_part(solid_part(&bench->geometry, &scratch, NULL, &solids[kind]));
        arena_free(&scratch);
        model_transform(&bench->geometry, &model, (struct transform){frame_placement(&frame), 0},
                        false);
        place_operand(bench, &all, model);
    }
    return all;
}

TEST(curved_solids_keep_the_identities_of_sets)
{
    for (uint64_t round = 0; round < rounds(15); round++) {
        struct bench bench;
        bench_start(&bench, round);
        const struct model a = some_shapes(&bench);
        const struct model b = some_shapes(&bench);
        const struct model none = model_empty();
        const struct solid_measures first =
            measured(&bench, combined(&bench, a, none, BOOLEAN_UNION));
        const struct solid_measures second =
            measured(&bench, combined(&bench, none, b, BOOLEAN_UNION));
        const struct model either = combined(&bench, a, b, BOOLEAN_UNION);
        const struct model both = combined(&bench, a, b, BOOLEAN_INTERSECTION);
        const struct model only = combined(&bench, a, b, BOOLEAN_DIFFERENCE);
        const double shared = measured(&bench, both).volume;
        expect(&bench, "the union", measured(&bench, either).volume,
               first.volume + second.volume - shared);
        expect(&bench, "the difference", measured(&bench, only).volume, first.volume - shared);

        const struct solid_measures whole =
            measured(&bench, combined(&bench, only, both, BOOLEAN_UNION));
        expect(&bench, "the volume put together again", whole.volume, first.volume);
        expect(&bench, "the area put together again", whole.area, first.area);
        expect(&bench, "the area cut twice",
               measured(&bench, combined(&bench, only, b, BOOLEAN_DIFFERENCE)).area,
               measured(&bench, only).area);
        expect(&bench, "the area of a less itself",
               measured(&bench, combined(&bench, a, a, BOOLEAN_DIFFERENCE)).area, 0);
        expect(&bench, "the area of a part less the whole",
               measured(&bench, combined(&bench, both, either, BOOLEAN_DIFFERENCE)).area, 0);
        geometry_free(&bench.geometry);
    }
}

TEST(exact_numbers_lose_nothing)
{
    struct exact a;
    struct exact b;
    struct exact one;
    struct exact rest;
    exact_set(&a, 1 + 0x1p-52);
    exact_set(&b, -1 + 0x1p-52);
    exact_set(&one, 1);
    exact_products(&rest, &a, &b, 1, &one, &one);
    assert_true(exact_ratio(&rest, &one) == 0x1p-104);
    exact_products(&rest, &a, &b, -1, &b, &a);
    assert_int_equal(rest.sign, 0);
}

int test_solid(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_numbers_lose_nothing),
        cmocka_unit_test(chains_of_boxes_agree_with_counted_cells),
        cmocka_unit_test(curved_solids_keep_the_identities_of_sets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
