/* The key table as a page. */
#include "tui/editor/keys.h"
#include "tui/editor/panes/panes.h"

enum { KEYS_WIDTH = 20, COLUMN_WIDTH = 76 };

static void draw_command(struct pen pen, const struct command *command)
{
    if (!command->name) {
        pen_put(&pen, TONE_BOLD, command->help);
        return;
    }
    struct text keys = {0};
    command_keys(command, &keys);
    const int start = pen.x;
    pen_format(&pen, TONE_KEY, "  %s%s", keys.length ? "" : ":",
               keys.length ? keys.bytes : command->name);
    pen.x = MAX(pen.x + 1, start + KEYS_WIDTH);
    pen_put(&pen, TONE_PLAIN, command->help);
    text_free(&keys);
}

void draw_help(struct popup *popup, struct rect box)
{
    const struct rect inside = rect_inside(box);
    struct pen title = draw_box(box, true);
    pen_put(&title, TONE_BOLD, " Keys ");
    const int columns = MAX(inside.width / COLUMN_WIDTH, 1);
    const size_t room = (size_t)columns * (size_t)inside.height;
    /* The table starts with the keys of passing situations, which a reader wants last. */
    size_t first = 1;
    while (key_table[first].name)
        first++;
    size_t *top = &popup->top;
    *top = MIN(*top, key_table_count - MIN(key_table_count, room));
    for (size_t i = 0; i < room && *top + i < key_table_count; i++) {
        const struct rect column = {inside.x + 1 + (int)i / inside.height * COLUMN_WIDTH, inside.y,
                                    MIN(COLUMN_WIDTH, inside.width) - 1, inside.height};
        draw_command(pen_on(column, (int)i % inside.height),
                     &key_table[(first + *top + i) % key_table_count]);
    }
}
