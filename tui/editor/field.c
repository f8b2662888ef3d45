#include "tui/editor/field.h"

#include "src/base/utf8.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

void field_set(struct field *field, const char *text, bool selected)
{
    text_set_length(&field->text, 0);
    text_add(&field->text, text);
    field->cursor = field->text.length;
    field->selected = selected && *text;
}

static void erase_between(struct field *field, size_t begin, size_t end)
{
    begin = field->selected ? 0 : begin;
    text_splice(&field->text, begin, field->selected ? field->text.length : end, "", 0);
    field->cursor = begin;
    field->selected = false;
}

void field_insert(struct field *field, const char *bytes, size_t length)
{
    field->is_full = (field->selected ? 0 : field->text.length) + length > (size_t)FIELD_MAX_KIB
                                                                               << 10;
    if (field->is_full)
        return;
    erase_between(field, field->cursor, field->cursor);
    length = utf8_valid_length(bytes, length);
    text_splice(&field->text, field->cursor, field->cursor, bytes, length);
    field->cursor += length;
}

static bool is_in_word(char byte)
{
    return (unsigned char)byte > 127 || isalnum((unsigned char)byte) || byte == '_' || byte == '.';
}

size_t field_word_start(const struct field *field, size_t end)
{
    while (end > 0 && is_in_word(field->text.bytes[end - 1]))
        end--;
    return end;
}

/* The cursor does not stop between a letter and the marks that combine with it. */
static bool is_inside_character(const struct field *field, size_t at)
{
    const char *bytes = field->text.bytes + at;
    return utf8_is_continuation(*bytes) || utf8_read(bytes, field->text.length - at).width == 0;
}

static size_t character_before(const struct field *field)
{
    size_t at = field->cursor - (field->cursor > 0);
    while (at > 0 && is_inside_character(field, at))
        at--;
    return at;
}

static size_t character_after(const struct field *field)
{
    size_t at = field->cursor + (field->cursor < field->text.length);
    while (at < field->text.length && is_inside_character(field, at))
        at++;
    return at;
}

static size_t word_before(const struct field *field)
{
    size_t at = field->cursor;
    while (at > 0 && !is_in_word(field->text.bytes[at - 1]))
        at--;
    return field_word_start(field, at);
}

static size_t word_after(const struct field *field)
{
    size_t at = field->cursor;
    while (at < field->text.length && !is_in_word(field->text.bytes[at]))
        at++;
    while (at < field->text.length && is_in_word(field->text.bytes[at]))
        at++;
    return at;
}

static bool move_cursor(struct field *field, uint32_t key)
{
    if (key == KEY_ARROW_LEFT)
        field->cursor = character_before(field);
    else if (key == KEY_ARROW_RIGHT)
        field->cursor = character_after(field);
    else if (key == (KEY_ARROW_LEFT | KEY_WITH_CONTROL))
        field->cursor = word_before(field);
    else if (key == (KEY_ARROW_RIGHT | KEY_WITH_CONTROL))
        field->cursor = word_after(field);
    else if (key == KEY_LINE_START || key == KEY_CONTROL('a'))
        field->cursor = 0;
    else if (key == KEY_LINE_END || key == KEY_CONTROL('e'))
        field->cursor = field->text.length;
    else
        return false;
    field->selected = false;
    return true;
}

bool field_key(struct field *field, uint32_t key)
{
    assert(field->cursor <= field->text.length);
    char bytes[UTF8_MAX_BYTES];
    field->is_full = false;
    if (key == KEY_ERASE)
        erase_between(field, character_before(field), field->cursor);
    else if (key == KEY_DELETE)
        erase_between(field, field->cursor, character_after(field));
    else if (key == KEY_CONTROL('w'))
        erase_between(field, word_before(field), field->cursor);
    else if (key == KEY_CONTROL('u'))
        erase_between(field, 0, field->cursor);
    else if (key == KEY_CONTROL('k'))
        erase_between(field, field->cursor, field->text.length);
    else if (key >= ' ' && key < KEY_ARROW_UP)
        field_insert(field, bytes, utf8_write(key, bytes));
    else
        return move_cursor(field, key);
    return true;
}
