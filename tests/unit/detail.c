#include "raster/view/scenery.h"
#include "src/check/depend.h"
#include "src/check/load.h"
#include "src/check/root.h"
#include "src/compile/compile.h"
#include "tests/unit/unit.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 180 };

static const char city[] = "use \"city/city.corbel\" as city\n"
                           "proc main() -> (model: Model) { model = city.city(900) }\n";

#define TWO_PARTS(colour)                                                                    \
    "proc main() -> (model: Model) { model = [left(), right()] }\n"                          \
    "proc left() -> (model: Model) { model = detail(frame(), 1, empty(), cube(frame())) }\n" \
    "proc right() -> (model: Model) {\n"                                                     \
    "    f = frame(at: (2, 0, 0))\n"                                                         \
    "    model = detail(f, 1, empty(), paint(cube(f), " colour "))\n"                        \
    "}\n"

struct studio {
    struct synth_options options;
    struct renderer *renderer;
    struct scenery *scenery;
    struct tapes *tapes;
    struct synthesis *synthesis;
};

static struct studio studio_new(size_t memory)
{
    struct studio studio = {.options = {pool_create(2), .memory = memory, .max_depth = 1000,
                                        .world = {1, .detail = ROOT_BLOCK_SIZE},
                                        .leaves_details = true}};
    studio.renderer = renderer_new(studio.options.pool);
    studio.scenery = scenery_new(&studio.options);
    return studio;
}

static void studio_load(struct studio *studio, const char *text)
{
    synthesis_free(studio->synthesis);
    tapes_free(studio->tapes);
    struct program *program =
        program_load("case.corbel", text, strlen(text),
                     &(struct search_path){.library = SOURCE_FOLDER "/procs"});
    assert_int_equal(program->errors.error_count, 0);
    const struct root_request request = {.model_only = true};
    const struct proc *launch = root_launch(program, root_find(program, &request, &program->errors),
                                            &request, &program->errors);
    suspend_details(program);
    studio->tapes = tapes_compile(program, launch, NULL, (node_list){0});
    program_free(program);
    studio->synthesis = synthesise(studio->tapes, &studio->options);
    assert_true(studio->synthesis->succeeded);
}

static void studio_free(struct studio *studio)
{
    synthesis_free(studio->synthesis);
    tapes_free(studio->tapes);
    scenery_free(studio->scenery);
    renderer_free(studio->renderer);
    pool_destroy(studio->options.pool);
}

static struct shot shot_from(struct vec3 eye, struct vec3 target)
{
    struct shot shot = {.camera = {eye, target, .fov = 60}, .style = style_default()};
    shot.style.quality = QUALITY_DRAFT;
    return shot;
}

/* Returns the number of models that it took. */
static size_t draw(struct studio *studio, struct shot shot, double deadline, struct image *image)
{
    const struct subject_model subject = {studio->synthesis, .model = studio->synthesis->model};
    image_resize(image, WIDTH, HEIGHT);
    assert_true(scenery_choose(studio->scenery, studio->renderer, &subject, &shot,
                               (int[]){WIDTH, HEIGHT}, deadline));
    assert_true(scenery_draw(studio->scenery, studio->renderer, &shot, image));
    return studio->scenery->selection.resolved.count;
}

static void assert_same_picture(struct image images[2])
{
    assert_int_equal(memcmp(images[0].pixels, images[1].pixels, (size_t)WIDTH * HEIGHT * 4), 0);
    image_free(&images[0]);
    image_free(&images[1]);
}

TEST(culling_changes_no_pixel)
{
    const struct vec3 eyes[] = {{{{-600, -600, 300}}},
                                {{{-445, -120, 2}}},
                                {{{30, -200, 90}}},
                                {{{5, 8, 700}}},
                                {{{100, 60, 20}}}};
    struct studio studio = studio_new((size_t)1 << 30);
    studio_load(&studio, city);
    size_t models[2] = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(eyes); i++) {
        struct shot shot = shot_from(eyes[i / 2], vec3(0, 0, 40));
        shot.camera.orthographic = i % 2;
        struct image images[2] = {0};
        for (int all = 0; all < 2; all++) {
            shot.without_culling = all;
            models[all] += draw(&studio, shot, INFINITY, &images[all]);
        }
        assert_same_picture(images);
    }
    assert_true(models[0] < models[1] * 3 / 4);
    studio_free(&studio);
}

TEST(a_picture_is_the_same_after_a_flight_on_little_memory)
{
    const struct shot last = shot_from(vec3(-300, -350, 120), vec3(0, 0, 40));
    struct image images[2] = {0};
    for (int flies = 0; flies < 2; flies++) {
        struct studio studio = studio_new((size_t)96 << 20);
        studio_load(&studio, city);
        for (int step = 0; step < 40 * flies; step++)
            draw(&studio, shot_from(vec3(20 * step - 400, 300, 30), vec3(0, 0, 0)),
                 step % 2 ? 0 : INFINITY, &images[flies]);
        draw(&studio, last, 0, &images[flies]);
        assert_false(scenery_is_complete(studio.scenery));
        draw(&studio, last, INFINITY, &images[flies]);
        assert_true(scenery_is_complete(studio.scenery));
        studio_free(&studio);
    }
    assert_same_picture(images);
}

TEST(an_edit_drops_only_the_blocks_that_it_changes)
{
    const char *const texts[] = {TWO_PARTS("#ff0000"), "// moved\n" TWO_PARTS("#ff0000"),
                                 TWO_PARTS("#00ff00")};
    const size_t misses[] = {2, 0, 1};
    struct studio studio = studio_new((size_t)1 << 30);
    struct image image = {0};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        studio_load(&studio, texts[i]);
        draw(&studio, shot_from(vec3(1, -6, 2), vec3(1, 0, 0)), INFINITY, &image);
        assert_int_equal(atomic_load(&studio.scenery->selection.cache->monitor.misses), misses[i]);
    }
    image_free(&image);
    studio_free(&studio);
}

int test_detail(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(culling_changes_no_pixel),
        cmocka_unit_test(a_picture_is_the_same_after_a_flight_on_little_memory),
        cmocka_unit_test(an_edit_drops_only_the_blocks_that_it_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
