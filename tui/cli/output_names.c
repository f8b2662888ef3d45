#include "tui/cli/output_names.h"

#include "src/os/file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

/* The length of the field for a number that begins here, or 0. */
static size_t number_field_at(const char *at)
{
    const size_t digits = *at == '%' ? strspn(at + 1, "0123456789") : 0;
    return *at == '%' && digits <= 2 && at[1 + digits] == 'd' ? digits + 2 : 0;
}

/* The variable whose field begins here, or NULL. */
static const struct variable *variable_at(const char *at, const struct variants *variants)
{
    const struct variable *found = NULL;
    for (size_t i = 0; *at == '{' && i < variants->variables.count; i++) {
        const struct variable *variable = &variants->variables.items[i];
        const size_t length = strlen(variable->name);
        if (strncasecmp(at + 1, variable->name, length) == 0 && at[1 + length] == '}' &&
            (!found || strncmp(at + 1, variable->name, length) == 0))
            found = variable;
    }
    return found;
}

bool names_many_files(const char *pattern, const struct variants *variants)
{
    for (const char *at = pattern; at && *at; at++)
        if (number_field_at(at) || variable_at(at, variants))
            return true;
    return false;
}

/* A value cannot lead to another folder. Of a file it is the name without the ending. */
static void add_value(struct text *name, const struct variable *variable, const char *text)
{
    if (variable->is_file)
        text += path_folder_length(text);
    const char *end =
        variable->is_file && strrchr(text, '.') ? strrchr(text, '.') : text + strlen(text);
    const bool is_only_dots = text + strspn(text, ".") >= end;
    for (; text < end; text++)
        text_repeat(
            name, (char)(*text == '/' || (unsigned char)*text < ' ' || is_only_dots ? '_' : *text),
            1);
}

void name_output(struct text *name, const char *pattern, struct variants *variants, size_t index,
                 int64_t number)
{
    bool has_number = false;
    text_set_length(name, 0);
    for (const char *at = pattern; *at;) {
        const struct variable *variable = variable_at(at, variants);
        if (variable) {
            add_value(name, variable, variant_value(variants, variable, index).text);
            at += strlen(variable->name) + 2;
        } else if (number_field_at(at) && !has_number) {
            text_format(name, "%0*" PRId64, (int)strtol(at + 1, NULL, 10), number);
            at += number_field_at(at);
            has_number = true;
        } else {
            text_append(name, at++, 1);
        }
    }
}

enum status check_output_names(const char *pattern, struct variants *variants)
{
    struct arena arena = {0};
    struct map taken = {0};
    struct text name = {0};
    enum status status = STATUS_OK;
    for (size_t i = 0; i < variants->count && status == STATUS_OK; i++) {
        name_output(&name, pattern, variants, i, (int64_t)i + 1);
        char *kept = arena_string(&arena, text_string(&name), name.length);
        if (map_get(&taken, kept))
            status =
                report_error(STATUS_USAGE,
                             "two runs would both write '%s'; put {%s} and whatever else varies "
                             "into the name, or %%d for the run's number",
                             kept, ARRAY_LAST(&variants->variables).name);
        map_put(&arena, &taken, kept, kept);
    }
    text_free(&name);
    arena_free(&arena);
    return status;
}
