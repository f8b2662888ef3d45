#include "tui/cli/sweep.h"

#include "src/api/setting_values.h"
#include "src/io/records.h"

static const char *values_of(const char *text)
{
    const char *sign = strchr(text, '=');
    return sign ? sign + 1 : NULL;
}

static bool is_meant_as_range(const char *values)
{
    return values && strstr(values, "..") && !strpbrk(values, ",/\"");
}

bool sweep_range(const char *text, struct frame_range *range)
{
    *range = (struct frame_range){0};
    return values_of(text) && !strchr(text, ',') && read_range(values_of(text), range);
}

bool sweep_is_well_formed(const char *text)
{
    struct frame_range range;
    if (text[0] == '=' || text[0] == '\0' || (values_of(text) && !*values_of(text)))
        return false;
    return sweep_range(text, &range) ? range_is_countable(&range)
                                     : !is_meant_as_range(values_of(text));
}

static const char *end_of_value(const char *at)
{
    bool is_quoted = false;
    for (int depth = 0; *at && (*at != ',' || depth > 0 || is_quoted); at++) {
        if (is_quoted && *at == '\\' && at[1])
            at++;
        else if (*at == '"')
            is_quoted = !is_quoted;
        else if (!is_quoted)
            depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    }
    return at;
}

text_list sweep_list(struct arena *arena, const char *text)
{
    text_list values = {0};
    for (const char *at = values_of(text); at && *at;) {
        const char *end = end_of_value(at);
        const struct word value = word_trimmed((struct word){at, (size_t)(end - at)});
        ARRAY_PUSH(arena, &values, arena_string(arena, value.text, value.length));
        at = end + (*end == ',');
    }
    return values;
}
