#include "raster/draw/polygon.h"
#include "raster/kernels/sets.h"
#include "raster/render/render.h"
#include "src/base/random.h"
#include "src/mesh/facets.h"
#include "src/mesh/solids.h"
#include "tests/unit/scene.h"
#include "tests/unit/unit.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 301, HEIGHT = 203, PIXELS = WIDTH * HEIGHT };

struct stage {
    struct geometry geometry;
    struct model model;
    struct shot shot;
    struct image image;
    uint64_t seed;
};

static struct stage stage;

static void new_stage(struct vec3 eye, struct vec3 target, bool orthographic)
{
    geometry_free(&stage.geometry);
    stage.model = model_empty();
    stage.shot = (struct shot){.camera = {eye, target, 45, .orthographic = orthographic},
                               .style.quality = QUALITY_DRAFT};
}

/* Pure red, green or blue, so that shading cannot hide which it is. */
static void add(struct model model, int channel, uint32_t alpha)
{
    model_paint(&stage.geometry, &model, 0xffU << (8 * channel) | alpha << 24, false, true);
    model_append(&stage.geometry, &stage.model, &model);
}

static void draw(int threads)
{
    struct pool *pool = pool_create(threads);
    struct renderer *renderer = renderer_new(pool);
    stage.shot.model = model_part(&stage.geometry, &stage.model);
    image_resize(&stage.image, WIDTH, HEIGHT);
    assert_true(render(renderer, &stage.shot, &stage.image));
    renderer_free(renderer);
    pool_destroy(pool);
}

static int channel_of(uint32_t rgba)
{
    return rgba & 0xffffff ? __builtin_ctz(rgba) / 8 : -1;
}

static double draw_number(double low, double high)
{
    return low + (high - low) * random_unit(stage.seed++);
}

static struct vec3 draw_vector(double low, double high)
{
    const double x = draw_number(low, high);
    const double y = draw_number(low, high);
    return vec3(x, y, draw_number(low, high));
}

/* Of patches: smooth or flat, with large triangles or small, closed or two-sided; some mirrored. */
static struct model mesh_in(const struct frame *frame, int kind)
{
    static const struct solid solids[] = {
        {SOLID_SPHERE, .counts = {24, 12}},       {SOLID_WEDGE, .share = 0},
        {SOLID_TORUS, 0, {9, 5}, .share = 0.3},   {SOLID_BOX, 1 << 4, {3, 3, 1}, .share = 0},
        {SOLID_CONE, .counts = {40}, .share = 0},
    };
    struct arena scratch = {0};
    struct model model = model_of_part(
        solid_part(&stage.geometry, &scratch, NULL, &solids[(size_t)kind % COUNT_OF(solids)]));
    arena_free(&scratch);
    struct affine map = {.move = frame->origin};
    for (int axis = 0; axis < 3; axis++) {
        struct vec3 along = vec3(0, 0, 0);
        along.at[axis] = (frame->size.at[axis] + 0.1) * (axis == 0 && kind % 2 ? -1 : 1);
        map.linear.columns[axis] = vec3_subtract(frame_reach(frame, along), frame->origin);
    }
    model_transform(&stage.geometry, &model, (struct transform){.map = map}, false);
    return model;
}

static void scatter(struct vec3 around, int count, double size, bool everything)
{
    for (int i = 0; i < count; i++) {
        const struct vec3 origin = vec3_add(around, draw_vector(-3, 3));
        struct frame frame = frame_aligned(origin, draw_vector(size / 10, size));
        frame.size.z *= i % 7 != 0;
        for (int axis = 0; axis < 3 && i % 5; axis += 2)
            frame = frame_turned(&frame, axis, draw_number(0, 180), vec3(0, 0, 0));
        if (everything && i % 6 == 5)
            add(model_line(&stage.geometry, origin, vec3_add(origin, draw_vector(-9, 9))), i % 3,
                255);
        else if (i % 4 == 2)
            add(mesh_in(&frame, i / 4), i % 3, everything && i % 9 == 2 ? 128 : 255);
        else
            add(solid(&stage.geometry, frame,
                      i % 4 == 1 ? 3 + (uint32_t)i % (everything ? 40 : 9) : 0),
                i % 3, everything && i % 9 == 2 ? 128 : 255);
    }
}

/* The distance along a ray to a triangle's front, by Moeller and Trumbore's method; else NaN. */
static double hit(const struct vec3 triangle[3], struct vec3 from, struct vec3 along)
{
    const struct vec3 first = vec3_subtract(triangle[1], triangle[0]);
    const struct vec3 second = vec3_subtract(triangle[2], triangle[0]);
    const struct vec3 offset = vec3_subtract(from, triangle[0]);
    const double volume = vec3_dot(first, vec3_cross(along, second));
    const double u = vec3_dot(offset, vec3_cross(along, second));
    const double v = vec3_dot(along, vec3_cross(offset, first));
    return volume > 0 && u >= 0 && v >= 0 && u + v <= volume
               ? vec3_dot(second, vec3_cross(offset, first)) / volume
               : NAN;
}

struct target {
    struct vec3 origin;
    struct vec3 corners[3];
    int channel;
};

typedef ARRAY(struct target) targets;

static void add_targets(targets *all, const struct placed_primitive *placed)
{
    for (uint32_t set = 0; set < facets_count(&placed->primitive); set++) {
        struct facets facets;
        facets_of(placed, set, &facets);
        for (uint32_t i = 0; i < facets.triangle_count; i++) {
            const uint8_t *c = facets.triangles[i];
            for (int back = 0; back <= facets.two_sided; back++)
                ARRAY_PUSH(NULL, all,
                           (struct target){placed->primitive.origin,
                                           {facets.points[c[0]], facets.points[c[1 + back]],
                                            facets.points[c[2 - back]]},
                                           channel_of(placed->primitive.look.rgba)});
        }
    }
}

static targets targets_of_stage(void)
{
    targets all = {0};
    for (uint64_t i = 0; i < stage.shot.model->primitives; i++) {
        const struct placed_primitive placed = primitive_at(stage.shot.model, i);
        add_targets(&all, &placed);
    }
    return all;
}

static int cast(const targets *all, int x, int y)
{
    const struct camera *camera = &stage.shot.camera;
    const struct camera_axes axes = camera_axes(camera);
    const double step = 2 * camera_spread(camera) / HEIGHT;
    const struct vec3 aside = vec3_step(vec3_scale(axes.right, (x + 0.5 - WIDTH / 2.0) * step),
                                        axes.down, (y + 0.5 - HEIGHT / 2.0) * step);
    const double spread =
        camera->orthographic ? vec3_length(vec3_subtract(camera->eye, camera->target)) : 0;
    const struct vec3 from = vec3_step(camera->eye, aside, spread);
    const struct vec3 along = vec3_step(axes.forward, aside, !camera->orthographic);
    double nearest = INFINITY;
    int channel = -1;
    for (const struct target *target = all->items; target < all->items + all->count; target++) {
        const double distance = hit(target->corners, vec3_subtract(from, target->origin), along);
        if (distance < nearest && (distance > 0 || camera->orthographic)) {
            nearest = distance;
            channel = target->channel;
        }
    }
    return channel;
}

/* Of one pixel in so many. */
static int count_miscast(int step)
{
    const targets all = targets_of_stage();
    int wrong = 0;
    for (int at = 0; at < PIXELS; at += step)
        wrong += cast(&all, at % WIDTH, at / WIDTH) != channel_of(stage.image.pixels[at]);
    free(all.items);
    return wrong;
}

TEST(solids_match_a_ray_caster)
{
    const struct vec3 eyes[] = {vec3(6, -7, 3), vec3(0.3, -0.4, 0.2), vec3(0, 0, 9), vec3(5, 4, 6)};
    for (size_t i = 0; i < COUNT_OF(eyes); i++) {
        const struct vec3 around = vec3(i % 2 ? 1e6 : 0, 0, 0);
        new_stage(vec3_add(around, eyes[i]), around, i >= 2);
        scatter(around, 30, 2, false);
        add(solid(&stage.geometry,
                  frame_aligned(vec3_add(around, vec3(-200, -200, -4)), vec3(400, 400, 1)),
                  i % 2 ? 7 : 0),
            0, 255);
        draw(2);
        assert_in_range(count_miscast(11), 0, 3);
    }
}

/* Their outlines are off by up to a sixth of a pixel. */
TEST(slim_cylinders_match_a_ray_caster)
{
    for (int scene = 0; scene < 4; scene++) {
        new_stage(scene & 2 ? vec3(0, 0, 9) : vec3(6, -7, 3), vec3(0, 0, 0), scene & 1);
        for (int i = 0; i < 24; i++) {
            const struct vec3 size =
                vec3(draw_number(0.2, 1), 0.6, i % 4 ? draw_number(0.1, 2) : 5);
            struct frame frame = frame_aligned(draw_vector(-3, 2), size);
            for (int axis = 0; axis < 3 && i % 5; axis += 2)
                frame = frame_turned(&frame, axis, draw_number(0, 180), vec3(0, 0, 0));
            add(solid(&stage.geometry, frame, 48), i % 3, 255);
        }
        draw(2);
        assert_in_range(count_miscast(19), 0, 6);
    }
}

TEST(a_scattered_list_is_regrouped_and_keeps_its_order)
{
    new_stage(vec3(6, -7, 3), vec3(0, 0, 0), false);
    scatter(vec3(0, 0, 0), 2000, 0.4, false);
    draw(2);
    struct grouping grouping = {0};
    assert_true(grouping_make(&grouping, NULL, stage.shot.model));
    grouping_free(&grouping);
    assert_in_range(count_miscast(131), 0, 2);

    new_stage(vec3(0, -1, 12), vec3(0, 0, 0), false);
    for (int i = 0; i < 4000; i++) {
        const struct vec3 corner = vec3(draw_number(-6, 6), draw_number(-4, 4), 0);
        add(solid(&stage.geometry, frame_aligned(corner, vec3(0.3, 0.3, 0.01)), 0), 0, 255);
    }
    add(solid(&stage.geometry, frame_aligned(vec3(-7, -5, 0), vec3(14, 10, 0.01)), 0), 1, 255);
    draw(2);
    for (int at = 0; at < PIXELS; at++)
        assert_int_not_equal(channel_of(stage.image.pixels[at]), 0);
}

static void assert_kernels_threads_and_culling_agree(void)
{
    static uint32_t reference[PIXELS];
    const struct kernels *kernels[KERNELS_MAX];
    const size_t kernel_count = kernels_usable(kernels);
    stage.shot.kernels = &kernels_plain;
    draw(1);
    memcpy(reference, stage.image.pixels, sizeof reference);
    for (size_t k = 1; k <= kernel_count; k++) {
        stage.shot.without_culling = k == kernel_count;
        stage.shot.kernels = kernels[MIN(k, kernel_count - 1)];
        draw((int)k + 1);
        assert_memory_equal(stage.image.pixels, reference, sizeof reference);
    }
}

TEST(kernels_threads_and_culling_change_no_pixel)
{
    for (int scene = 0; scene < 12; scene++) {
        new_stage(scene & 4 ? vec3(1, -2, 0.5) : vec3(6, -7, 3), vec3(0, 0, 0), scene & 1);
        scatter(vec3(0, 0, 0), 400, 1.2, true);
        stage.shot.style = style_default();
        stage.shot.style.quality = scene & 2 ? QUALITY_GOOD : QUALITY_DRAFT;
        if (scene & 8)
            stage.shot.style.cutaway = (struct cutaway){-1, 1, .place = -1};
        assert_kernels_threads_and_culling_agree();
    }
}

TEST(lighting_even_parts_at_once_changes_no_pixel)
{
    for (int scene = 0; scene < 8; scene++) {
        new_stage(vec3(6, -7, scene & 2 ? 1 : 8), vec3(0, 0, 0), scene & 1);
        add(solid(&stage.geometry, frame_aligned(vec3(-2, -1, 0), vec3(2.5, 3, 3)), 0), 0, 255);
        add(solid(&stage.geometry, frame_aligned(vec3(-3, -3, 2), vec3(6, 0.02, 0.02)), 0), 1, 255);
        if (scene & 4)
            add(solid(&stage.geometry, frame_aligned(vec3(-9, -9, -1), vec3(18, 18, 1)), 0), 2,
                255);
        stage.shot.style = style_default();
        assert_kernels_threads_and_culling_agree();
    }
}

TEST(a_small_model_keeps_all_of_its_shadow)
{
    for (int scene = 0; scene < 8; scene++) {
        new_stage(vec3(20, -25, 18), vec3(0, 0, 0), scene & 1);
        add(solid(&stage.geometry, frame_aligned(vec3(0, 0, 0), vec3(1, 1, 3)), 0), 0, 255);
        stage.shot.style = style_default();
        stage.shot.style.has_sun = true;
        stage.shot.style.sun = (struct bearing){45.0 * scene, 12};
        assert_kernels_threads_and_culling_agree();
    }
}

static int count_pixels(uint32_t rgba)
{
    int count = 0;
    for (int at = 0; at < PIXELS; at++)
        count += stage.image.pixels[at] == rgba;
    return count;
}

static uint32_t middle_pixel(void)
{
    return image_row(&stage.image, HEIGHT / 2)[WIDTH / 2];
}

TEST(touching_boxes_show_neither_cracks_nor_seams)
{
    for (int scene = 0; scene < 6; scene++) {
        new_stage(scene < 2 ? vec3(0, -5, 0) : vec3(1.7, -5, 0.9), vec3(0, 0, 0), scene & 1);
        struct frame wall = frame_aligned(vec3(-12, 0, -12), vec3(24, scene >= 4 ? 0 : 1, 24));
        wall = frame_turned(&wall, 1, scene < 2 ? 0 : 17, vec3(0.5, 0.5, 0.5));
        for (int i = 0; i < 120 * 120; i++) {
            struct frame cell = wall;
            const int row = i / 120;
            cell.origin = frame_reach(&wall, vec3(0.2 * (i % 120), 0, 0.2 * row));
            cell.size = vec3(0.2, wall.size.y, 0.2);
            add(solid(&stage.geometry, cell, 0), 1, 255);
        }
        draw(2);
        assert_int_equal(count_pixels(middle_pixel()), PIXELS);
    }
}

TEST(a_mesh_has_no_cracks_however_small_its_triangles)
{
    for (uint32_t cells = 3; cells < 400; cells *= 5) {
        new_stage(vec3(1.1, -2, 7), vec3(0, 0, 0), false);
        struct arena scratch = {0};
        const struct solid sheet = {SOLID_BOX, 1 << 4, {cells, cells + 1, 1}, .share = 0};
        struct model model = model_of_part(solid_part(&stage.geometry, &scratch, NULL, &sheet));
        arena_free(&scratch);
        const struct affine map = {{{vec3(16, 3, 0), vec3(-3, 16, 0), vec3(0, 0, 1)}},
                                   vec3(-6.5, -9.5, 0)};
        model_transform(&stage.geometry, &model, (struct transform){.map = map}, false);
        model_finish(&stage.geometry, &model, FINISH_GLOW, false);
        add(model, 1, 255);
        for (enum quality quality = QUALITY_GOOD; quality <= QUALITY_DRAFT; quality++) {
            stage.shot.style.quality = quality;
            draw(2);
            assert_int_equal(count_pixels(0xff00ff00), PIXELS);
        }
    }
}

TEST(a_mesh_has_no_cracks_however_thin_its_triangles)
{
    for (uint32_t scene = 0; scene < 24; scene++) {
        new_stage(vec3(1.1, -2, 7), vec3(0, 0, 0), scene & 1);
        struct arena scratch = {0};
        const struct solid sheet = {SOLID_BOX, 1 << 4, {300 << scene % 3, 3, 1}, .share = 0};
        struct model model = model_of_part(solid_part(&stage.geometry, &scratch, NULL, &sheet));
        arena_free(&scratch);
        const double angle = scene * 0.27;
        const struct vec3 along = vec3(20 * cos(angle), 20 * sin(angle), 0);
        const struct vec3 across = vec3(-along.y, along.x, 0);
        const struct affine map = {{{along, across, vec3(0, 0, 1)}},
                                   vec3_scale(vec3_add(along, across), -0.5)};
        model_transform(&stage.geometry, &model, (struct transform){.map = map}, false);
        model_finish(&stage.geometry, &model, FINISH_GLOW, false);
        add(model, 1, 255);
        draw(2);
        assert_int_equal(count_pixels(0xff00ff00), PIXELS);
    }
}

TEST(at_equal_depth_the_later_one_shows)
{
    for (int scene = 0; scene < 4; scene++) {
        new_stage(vec3(3, -4, 2.3), vec3(0, 0, 0.3), scene & 1);
        /* Enough to overflow a tile's table of surfaces, where each wins over the one before. */
        for (int i = 0; i < (scene == 0 ? 26000 : 1); i++)
            add(solid(&stage.geometry, frame_aligned(vec3(-0.02, -0.02, 0), vec3(0.04, 0.04, 0.3)),
                      0),
                2, 255);
        add(solid(&stage.geometry, frame_aligned(vec3(-700, -900, -0.4), vec3(1300, 1700, 0.7)), 0),
            0, 255);
        add(solid(&stage.geometry, frame_aligned(vec3(-90, -70, 0.2), vec3(170, 160, 0.1)),
                  scene & 2 ? 5 : 0),
            1, 255);
        draw(1);
        for (int at = PIXELS / 3; at < PIXELS; at++)
            assert_int_equal(channel_of(stage.image.pixels[at]), 1);
    }
}

TEST(lines_are_one_pixel_wide_and_depth_tested)
{
    new_stage(vec3(0, -5, 0), vec3(0, 0, 0), false);
    add(model_line(&stage.geometry, vec3(-9000, 90, 0.3), vec3(9000, -86, 0.5)), 0, 255);
    draw(1);
    assert_int_equal(count_pixels(0xff0000ff), WIDTH);
    add(solid(&stage.geometry, frame_aligned(vec3(0, -1, -9), vec3(90, 0.1, 18)), 0), 1, 255);
    draw(1);
    assert_in_range(count_pixels(0xff0000ff), WIDTH / 2, WIDTH / 2 + 1);
    add(model_line(&stage.geometry, vec3(0.5, -1, -9), vec3(0.5, -1, 9)), 2, 255);
    draw(1);
    assert_int_equal(count_pixels(0xffff0000), HEIGHT);
}

/* A fan whose edges run through sample centres, and whose rim needs clipping. */
TEST(each_sample_belongs_to_one_triangle_of_a_fan)
{
    const struct pass pass = {.kernels = kernels_best(),
                              .view = {.width = TILE_SIDE, .height = TILE_SIDE, .focal = 1}};
    const double rim[][2] = {{1, 0},  {1, -1}, {0, -1}, {-1, -2}, {-1, 0},
                             {-1, 1}, {0, 1},  {3, 1},  {1, 0}};
    struct tile *tile = tile_new();
    for (int reach = 200; reach <= 20000; reach *= 100) {
        uint8_t owners[TILE_SAMPLES] = {0};
        for (size_t i = 0; i + 1 < COUNT_OF(rim); i++) {
            struct vertex corners[3];
            vertex_set(&corners[0], (struct clip_point){60.5, 70.5, 1, 1});
            for (size_t k = 0; k < 2; k++)
                vertex_set(&corners[1 + k],
                           (struct clip_point){60.5 + reach * rim[i + k][0],
                                               70.5 + reach * rim[i + k][1], 1, 1});
            tile_begin(tile, &pass, 0);
            tile_clear(tile);
            tile_try_surface(tile, &(struct instance){0});
            assert_true(draw_triangle(tile, &corners[0], &corners[1], &corners[2]));
            for (int at = 0; at < TILE_SAMPLES; at++)
                owners[at] = (uint8_t)(owners[at] + (tile->samples.ids[at] != 0));
        }
        for (int at = 0; at < TILE_SAMPLES; at++)
            assert_int_equal(owners[at], 1);
    }
    tile_free(tile);
}

int test_raster(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_match_a_ray_caster),
        cmocka_unit_test(slim_cylinders_match_a_ray_caster),
        cmocka_unit_test(a_scattered_list_is_regrouped_and_keeps_its_order),
        cmocka_unit_test(a_mesh_has_no_cracks_however_small_its_triangles),
        cmocka_unit_test(a_mesh_has_no_cracks_however_thin_its_triangles),
        cmocka_unit_test(kernels_threads_and_culling_change_no_pixel),
        cmocka_unit_test(lighting_even_parts_at_once_changes_no_pixel),
        cmocka_unit_test(a_small_model_keeps_all_of_its_shadow),
        cmocka_unit_test(touching_boxes_show_neither_cracks_nor_seams),
        cmocka_unit_test(at_equal_depth_the_later_one_shows),
        cmocka_unit_test(lines_are_one_pixel_wide_and_depth_tested),
        cmocka_unit_test(each_sample_belongs_to_one_triangle_of_a_fan),
    };
    const int failures = cmocka_run_group_tests_name("raster", tests, NULL, NULL);
    geometry_free(&stage.geometry);
    image_free(&stage.image);
    return failures;
}
