#include "tui/term/input.h"
#include "src/base/random.h"
#include "tests/unit/unit.h"
#include "tui/term/picture.h"

#include <string.h>

static void describe_events(struct decoder *decoder, double now, struct text *out)
{
    for (struct event event; decoder_next(decoder, now, &event); text_add(out, " ")) {
        if (event.kind == EVENT_KEY)
            key_name(out, event.key);
        else if (event.kind == EVENT_MOUSE)
            text_format(out, "mouse%d@%d,%d", event.action, event.column, event.row);
        else
            text_format(out, "<%s>", event.text);
    }
}

TEST(replies_never_act_as_keys_however_they_are_cut)
{
    const char input[] = "a\033[?63;1;4cq\033P>|XTerm(379)\033\\\033OA\033[1;2C\033_Gi=31;OK\033\\"
                         "\033[<32;5;7M\023\033[200~x\033y\033[201~\033[6~";
    for (size_t step = 1; step < sizeof input; step++) {
        struct decoder decoder = {.escape_delay = 0.05};
        struct text events = {0};
        for (size_t at = 0; at < strlen(input); at += step) {
            decoder_feed(&decoder, input + at, MIN(step, strlen(input) - at), 0);
            describe_events(&decoder, 0.04, &events);
        }
        assert_string_equal(events.bytes,
                            "a <[?63;1;4c> q <P>|XTerm(379)> Up Shift-Right <_Gi=31;OK> "
                            "mouse1@4,6 Ctrl-S <x\033y> PgDn ");
        text_free(&events);
        decoder_free(&decoder);
    }
}

TEST(only_a_lone_escape_is_in_a_hurry)
{
    struct decoder decoder = {.escape_delay = 0.05};
    struct text events = {0};
    decoder_feed(&decoder, "\033", 1, 0);
    describe_events(&decoder, 0.06, &events);
    decoder_feed(&decoder, "\033j\033[?6", 6, 1);
    describe_events(&decoder, 2, &events);
    decoder_feed(&decoder, "2c", 2, 2);
    describe_events(&decoder, 2, &events);
    assert_string_equal(events.bytes, "Esc Esc j <[?62c> ");
    text_free(&events);
    decoder_free(&decoder);
}

static struct abilities converse(const char *const *replies, struct text *queries)
{
    struct abilities abilities = {.columns = 80, .rows = 24, .utf8 = true, .depth = COLOURS_256};
    abilities_ask(&abilities, queries);
    for (; *replies; replies++)
        abilities_learn(&abilities, *replies, queries);
    assert_false(abilities_expect_replies(&abilities));
    return abilities;
}

TEST(abilities_come_from_replies)
{
    struct text queries = {0};
    const struct abilities xterm =
        converse((const char *[]){"P>|XTerm(379)", "[?63;1;2;4;6c", "[?1;0;16S", "[?2;0;480;312S",
                                  "P1$r0;38:2::1:2:3m", "[6;13;6t", "[?63;1;2;4;6c", NULL},
                 &queries);
    assert_int_equal(abilities_display(&xterm, DISPLAY_AUTO), DISPLAY_SIXEL);
    assert_int_equal(xterm.sixel_colours, 16);
    assert_int_equal(xterm.sixel_width, 480);
    assert_int_equal(xterm.cell_height, 13);
    assert_int_equal(xterm.depth, COLOURS_24_BIT);

    text_set_length(&queries, 0);
    const struct abilities tmux =
        converse((const char *[]){"P>|tmux 3.3a", "[?1;2c", "[?1;2c", NULL}, &queries);
    assert_int_equal(abilities_display(&tmux, DISPLAY_AUTO), DISPLAY_BLOCKS);
    assert_null(strstr(queries.bytes, "\033_G"));
    text_free(&queries);
}

TEST(a_size_shrinks_to_the_terminal)
{
    struct abilities abilities = {100, 30, 8, 16, .knows_cell_size = true};
    struct picture_form form = picture_form_for(&abilities, DISPLAY_KITTY, 1, 1);
    picture_form_resize(&form, &abilities, (int[]){1600, 900});
    assert_int_equal(form.width, 1600);
    abilities.is_terminal = true;
    picture_form_resize(&form, &abilities, (int[]){1600, 900});
    assert_int_equal(form.width, 800);
    assert_int_equal(form.height, 450);
}

TEST(a_sixel_for_tmux_is_under_its_limit)
{
    enum { SIDE = 1000 };
    const struct image noise = {SIDE, SIDE, test_malloc(sizeof(uint32_t) * SIDE * SIDE)};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            image_row(&noise, y)[x] =
                (uint32_t)random_mix((uint64_t)y * SIDE + (uint64_t)x) | 0xff000000;
    struct picture picture = {0};
    for (int in_tmux = 0; in_tmux < 2; in_tmux++) {
        const struct picture_form form = {DISPLAY_SIXEL, .zoom = 1, .sixel_colours = 16,
                                          .in_tmux = in_tmux};
        assert_true(picture_encode(&picture, &form, &noise, NULL));
        assert_int_equal(picture.bytes.length < 1 << 20, in_tmux);
    }
    picture_free(&picture);
    test_free(image_row(&noise, 0));
}

int test_input(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(replies_never_act_as_keys_however_they_are_cut),
        cmocka_unit_test(only_a_lone_escape_is_in_a_hurry),
        cmocka_unit_test(abilities_come_from_replies),
        cmocka_unit_test(a_size_shrinks_to_the_terminal),
        cmocka_unit_test(a_sixel_for_tmux_is_under_its_limit),
    };
    return cmocka_run_group_tests_name("input", tests, NULL, NULL);
}
