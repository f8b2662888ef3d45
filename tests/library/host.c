/* A host that knows the library only through corbel.h. It runs in an empty folder. */
#include <corbel.h>

#include <fenv.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state)
#define OK(call) assert_int_equal(call, CORBEL_OK)

enum { SIDE = 64, PICTURE_BYTES = SIDE * SIDE * 4 };

static const char posts[] = "// Posts in a row.\n"
                            "proc main(count: Int = 3 in 1..9, wide: Float = 0.5)\n"
                            "    -> (model: Model, area: Float) {\n"
                            "    post = sphere(frame((wide, wide, 2)))\n"
                            "    model = [translate(post, (i, 0, 0)) for i in range(count)]\n"
                            "    area = count * wide\n"
                            "}\n";

static const char endless[] =
    "proc main(depth: Int = 60) -> (total: Int) { total = count(depth, 1) }\n"
    "proc count(n: Int, k: Int) -> (total: Int) {\n"
    "    total = if n == 0 then 1 else count(n - 1, 2 * k) + count(n - 1, 2 * k + 1)\n"
    "}\n";

static int open_engine(void **state)
{
    *state = corbel_engine_open(2);
    return !*state;
}

static int close_engine(void **state)
{
    corbel_engine_close(*state);
    return 0;
}

static corbel_document *open_text(corbel_engine *engine, const char *text)
{
    corbel_document *document;
    if (corbel_open_text(engine, "case.corbel", text, NULL, &document))
        fail_msg("%s", corbel_error(engine)->text);
    return document;
}

static const char *text_of(corbel_document *document, const char *output)
{
    const char *text;
    OK(corbel_read_text(document, output, &text));
    return text;
}

static void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

TEST(pins_are_listed_as_written)
{
    const corbel_document *document = open_text(*state, posts);
    assert_int_equal(corbel_input_count(document), 2);
    const corbel_pin *count = corbel_input_at(document, 0);
    assert_string_equal(count->name, "count");
    assert_string_equal(count->type, "Int");
    assert_string_equal(count->default_value, "3");
    assert_string_equal(count->high, "9");
    assert_string_equal(corbel_input_at(document, 1)->low, "");
    assert_null(corbel_input_at(document, 2));
    assert_int_equal(corbel_output_count(document), 2);
    assert_string_equal(corbel_output_at(document, 1)->name, "area");
}

TEST(inputs_are_set_and_reset)
{
    corbel_document *document = open_text(*state, posts);
    assert_string_equal(text_of(document, "area"), "1.5");
    OK(corbel_set_input(document, "count", "2 + 3"));
    assert_string_equal(text_of(document, "area"), "2.5");
    assert_int_equal(corbel_set_input(document, "cuont", "1"), CORBEL_FAILED);
    assert_non_null(strstr(corbel_error(*state)->cause, "count"));
    assert_string_equal(text_of(document, "area"), "2.5");
    OK(corbel_set_input(document, "count", NULL));
    assert_string_equal(text_of(document, "area"), "1.5");
}

TEST(numbers_and_text_come_back_unchanged)
{
    corbel_document *document = open_text(
        *state, "proc main(points: [Vector] = [], word: String = \"\")\n"
                " -> (same: [Vector], said: String) {\n same = points\n said = word\n}\n");
    const double given[] = {0.1, -1e-300, 1.0 / 3, 5400000.001, -0.0, 1e300};
    OK(corbel_set_input_numbers(document, "points", given, 6));
    const double *numbers;
    size_t count;
    OK(corbel_read_numbers(document, "same", &numbers, &count));
    assert_int_equal(count, 6);
    assert_memory_equal(numbers, given, sizeof given);
    assert_int_equal(corbel_set_input_numbers(document, "points", given, 5), CORBEL_FAILED);

    const char *word = "a \"b\" \\ \n\t\xc3\xa9 #";
    OK(corbel_set_input_text(document, "word", word));
    assert_string_equal(text_of(document, "said"), word);
}

TEST(errors_have_a_file_a_line_and_a_cause)
{
    corbel_document *document;
    assert_int_equal(
        corbel_open_text(*state, "slip.corbel",
                         "proc main() -> (model: Model) {\n  model = cub(frame())\n}\n", NULL,
                         &document),
        CORBEL_FAILED);
    assert_null(document);
    const corbel_message *error = corbel_error(*state);
    assert_string_equal(error->file, "slip.corbel");
    assert_int_equal(error->line, 2);
    assert_int_equal(error->column, 11);
    assert_non_null(strstr(error->cause, "cub"));

    document = open_text(*state, "proc main(i: Int = 7) -> (x: Int) {\n\n x = [1, 2][i]\n}\n");
    const char *text;
    assert_int_equal(corbel_read_text(document, "x", &text), CORBEL_FAILED);
    assert_int_equal(corbel_error(*state)->line, 3);
    OK(corbel_set_input(document, "i", "1"));
    assert_null(corbel_error(*state));
    assert_string_equal(text_of(document, "x"), "2");
    assert_int_equal(corbel_open(*state, "absent.corbel", NULL, &document), CORBEL_FAILED);
    assert_non_null(strstr(corbel_error(*state)->text, "absent.corbel"));
}

TEST(what_repeats_is_one_mesh)
{
    corbel_document *document = open_text(*state, posts);
    const corbel_summary *summary;
    OK(corbel_build(document, &summary));
    const uint64_t triangles = summary->triangles;
    OK(corbel_make_meshes(document));
    assert_int_equal(corbel_mesh_count(document), 1);
    assert_int_equal(corbel_instance_count(document), 3);
    assert_int_equal(corbel_mesh_at(document, 0)->index_count, triangles);
    assert_true(corbel_instance_at(document, 2)->matrix[3] ==
                corbel_instance_at(document, 0)->matrix[3] + 2);
}

TEST(a_moving_object_keeps_its_mesh)
{
    corbel_document *document = open_text(
        *state, "proc main() -> (scene: [Object]) {\n"
                " scene = [object(name: \"box\", model: cube(frame()), location: (now(), 0, 0))]\n"
                "}\n");
    OK(corbel_make_meshes(document));
    const uint64_t id = corbel_mesh_at(document, 0)->id;
    const double x = corbel_instance_at(document, 0)->matrix[3];
    OK(corbel_set_frame(document, 11));
    OK(corbel_make_meshes(document));
    assert_int_equal(corbel_mesh_at(document, 0)->id, id);
    assert_true(corbel_instance_at(document, 0)->matrix[3] == x + 10);
    assert_string_equal(corbel_object_at(document, 0)->name, "box");
}

TEST(a_textured_mesh_has_coordinates_and_its_image)
{
    corbel_document *document = open_text(
        *state, "proc main(right: Colour = #0000ff00) -> (scene: [Object]) {\n"
                "    sheet = mesh([(0, 0, 0), (2, 0, 0), (0, 0, 2)], [[0, 1, 2]],\n"
                "                 coordinates: [(0, 0, 0), (1, 0, 0), (0, 1, 0)])\n"
                "    skin = image([#ff0000, right], 2)\n"
                "    scene = [object(texture(sheet, skin)),\n"
                "             object([finish(texture(sheet, skin), 0.3, 1), cube(frame())])]\n"
                "}\n");
    OK(corbel_make_meshes(document));
    assert_int_equal(corbel_mesh_count(document), 3);
    const corbel_mesh *sheet = corbel_mesh_at(document, 0);
    const corbel_mesh *metal = corbel_mesh_at(document, 1);
    const corbel_image *image = sheet->image;
    assert_true(image->width == 2 && image->height == 1 && image->has_holes);
    assert_memory_equal(image->pixels, "\xff\0\0\xff", 4);
    assert_int_equal(image->pixels[7], 0);
    assert_int_equal(sheet->vertex_count, 3);
    for (size_t i = 0; i < 3; i++) {
        assert_true(sheet->coordinates[2 * i] == sheet->positions[3 * i] / 2);
        assert_true(sheet->coordinates[2 * i + 1] == 1 - sheet->positions[3 * i + 2] / 2);
        assert_memory_equal(sheet->tints + 4 * i, "\xff\xff\xff\xff", 4);
    }
    assert_true(metal->image == image && metal->roughness == 0.3F && metal->metalness == 1);
    assert_true(!corbel_mesh_at(document, 2)->image && !corbel_mesh_at(document, 2)->coordinates);
    const uint64_t id = image->id;
    OK(corbel_set_input(document, "right", "#00ff00"));
    OK(corbel_make_meshes(document));
    image = corbel_mesh_at(document, 0)->image;
    assert_true(image->id != id && image->pixels[5] == 255 && !image->has_holes);
}

TEST(drawing_keeps_to_its_rows)
{
    enum { STRIDE = SIDE * 4 + 12 };
    static uint8_t tight[PICTURE_BYTES];
    static uint8_t loose[SIDE * STRIDE];
    memset(loose, 77, sizeof loose);
    corbel_document *document = open_text(*state, posts);
    OK(corbel_draw(document, tight, SIDE, SIDE, (size_t)SIDE * 4));
    OK(corbel_draw(document, loose, SIDE, SIDE, STRIDE));
    for (size_t y = 0; y < SIDE; y++) {
        assert_memory_equal(tight + y * SIDE * 4, loose + y * STRIDE, (size_t)SIDE * 4);
        assert_int_equal(loose[y * STRIDE + STRIDE - 12], 77);
    }
    assert_int_equal(corbel_draw(document, tight, SIDE, SIDE, SIDE), CORBEL_FAILED);
}

TEST(an_export_never_replaces_what_was_read)
{
    write_file("in.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    corbel_document *document =
        open_text(*state, "proc main() -> (model: Model) { model = load(\"in.obj\") }");
    assert_int_equal(corbel_export(document, "in.obj"), CORBEL_FAILED);
    assert_int_equal(corbel_export(document, "-"), CORBEL_FAILED);
    OK(corbel_export(document, "out.obj"));
}

struct watching {
    corbel_document *document;
    corbel_status from_within;
    int reports;
};

static int stop_at_second_report(void *context, const corbel_progress *progress)
{
    struct watching *watching = context;
    watching->from_within = corbel_set_frame(watching->document, 2);
    return strcmp(progress->stage, "building") == 0 && ++watching->reports == 2;
}

TEST(progress_can_cancel_and_the_document_lives_on)
{
    struct watching watching = {open_text(*state, endless), CORBEL_OK, 0};
    OK(corbel_set_progress(*state, stop_at_second_report, &watching));
    const char *text;
    assert_int_equal(corbel_read_text(watching.document, "total", &text), CORBEL_CANCELLED);
    assert_int_equal(watching.from_within, CORBEL_BUSY);
    assert_non_null(corbel_error(*state));
    OK(corbel_set_progress(*state, NULL, NULL));
    OK(corbel_set_input(watching.document, "depth", "4"));
    assert_string_equal(text_of(watching.document, "total"), "16");
}

static void *cancel_engine(void *engine)
{
    corbel_cancel(engine);
    return NULL;
}

static int cancel_from_another_thread(void *engine, const corbel_progress *progress)
{
    (void)progress;
    pthread_t thread;
    return pthread_create(&thread, NULL, cancel_engine, engine) || pthread_join(thread, NULL);
}

TEST(another_thread_can_cancel)
{
    corbel_document *document = open_text(*state, endless);
    OK(corbel_set_progress(*state, cancel_from_another_thread, *state));
    const char *text;
    assert_int_equal(corbel_read_text(document, "total", &text), CORBEL_CANCELLED);
}

struct drawing {
    const char *count;
    uint8_t pixels[PICTURE_BYTES];
    int failures;
};

static void *draw_on_own_engine(void *context)
{
    struct drawing *drawing = context;
    corbel_engine *engine = corbel_engine_open(2);
    corbel_document *document;
    drawing->failures = corbel_open_text(engine, "posts.corbel", posts, NULL, &document);
    for (int turn = 0; turn < 5 && !drawing->failures; turn++)
        drawing->failures = corbel_set_input(document, "count", turn % 2 ? "1" : drawing->count) ||
                            corbel_draw(document, drawing->pixels, SIDE, SIDE, (size_t)SIDE * 4);
    corbel_engine_close(engine);
    return NULL;
}

TEST(engines_work_at_once)
{
    (void)state;
    static struct drawing alone[] = {{.count = "2"}, {.count = "7"}};
    static struct drawing together[] = {{.count = "2"}, {.count = "7"}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, draw_on_own_engine, &together[i]), 0);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 2; i++) {
        draw_on_own_engine(&alone[i]);
        assert_int_equal(alone[i].failures + together[i].failures, 0);
        assert_memory_equal(alone[i].pixels, together[i].pixels, PICTURE_BYTES);
    }
    assert_memory_not_equal(alone[0].pixels, alone[1].pixels, PICTURE_BYTES);
}

/* LC_ALL names a locale with a decimal comma, where the machine can make one. */
TEST(the_locale_and_rounding_of_the_host_do_not_matter)
{
    corbel_engine_close(*state);
    if (!setlocale(LC_NUMERIC, "") || strcmp(localeconv()->decimal_point, ",") != 0)
        print_message("There is no locale with a decimal comma, so only rounding is tried.\n");
    fesetround(FE_UPWARD);
    *state = corbel_engine_open(2);
    corbel_document *document = open_text(*state, posts);
    OK(corbel_set_input(document, "wide", "1.25 / 3"));
    assert_string_equal(text_of(document, "area"), "1.25");
    OK(corbel_set_option(document, "fov", "30.5"));
    OK(corbel_export(document, "posts.obj"));
    OK(corbel_open(*state, "posts.obj", NULL, &document));
    const corbel_summary *summary;
    OK(corbel_build(document, &summary));
    assert_int_equal(fegetround(), FE_UPWARD);
    fesetround(FE_TONEAREST);
    setlocale(LC_NUMERIC, "C");
    assert_true(fabs(summary->high[0] - (2 + 1.25 / 6)) < 0.01);
}

static long resident_pages(void)
{
    FILE *file = fopen("/proc/self/statm", "r");
    assert_non_null(file);
    char line[100];
    assert_non_null(fgets(line, sizeof line, file));
    fclose(file);
    return strtol(strchr(line, ' '), NULL, 10);
}

TEST(closing_gives_memory_back)
{
    if (getenv("CORBEL_SANITIZED"))
        skip();
    const long before = resident_pages();
    corbel_document *document =
        open_text(*state, "proc main() -> (model: Model) {\n"
                          " model = [cube(frame(at: (i, 0, 0))) for i in range(1000000)]\n}\n");
    OK(corbel_build(document, NULL));
    const long taken = resident_pages() - before;
    corbel_engine_close(*state);
    *state = NULL;
    assert_true(taken > 10000);
    assert_in_range(resident_pages(), 0, before + taken / 5);
}

#define ON_AN_ENGINE(name) cmocka_unit_test_setup_teardown(name, open_engine, close_engine)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_AN_ENGINE(pins_are_listed_as_written),
        ON_AN_ENGINE(inputs_are_set_and_reset),
        ON_AN_ENGINE(numbers_and_text_come_back_unchanged),
        ON_AN_ENGINE(errors_have_a_file_a_line_and_a_cause),
        ON_AN_ENGINE(what_repeats_is_one_mesh),
        ON_AN_ENGINE(a_moving_object_keeps_its_mesh),
        ON_AN_ENGINE(a_textured_mesh_has_coordinates_and_its_image),
        ON_AN_ENGINE(drawing_keeps_to_its_rows),
        ON_AN_ENGINE(an_export_never_replaces_what_was_read),
        ON_AN_ENGINE(progress_can_cancel_and_the_document_lives_on),
        ON_AN_ENGINE(another_thread_can_cancel),
        ON_AN_ENGINE(engines_work_at_once),
        ON_AN_ENGINE(the_locale_and_rounding_of_the_host_do_not_matter),
        ON_AN_ENGINE(closing_gives_memory_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
