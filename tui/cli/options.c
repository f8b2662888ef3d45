#include "tui/cli/options.h"

#include "src/base/suggest.h"

#include <stdlib.h>

/* Counts through all the tables. NULL past their end. */
static const struct setting_spec *spec_at(size_t index)
{
    for (const struct setting_spec *const *table = option_tables; *table; table++)
        for (const struct setting_spec *spec = *table; spec->name; spec++)
            if (index-- == 0)
                return spec;
    return NULL;
}

/* Sets `*attached` to the value in the same word, or NULL. */
static const struct setting_spec *find_spec(const char *word, const char **attached)
{
    for (size_t i = 0; spec_at(i); i++) {
        const struct setting_spec *spec = spec_at(i);
        const size_t length = strlen(spec->name);
        if (strncmp(word, spec->name, length) == 0 &&
            (word[length] == '\0' || word[length] == '=')) {
            *attached = word[length] ? word + length + 1 : NULL;
            return spec;
        }
        if (spec->letter && strncmp(word, spec->letter, 2) == 0) {
            *attached = word[2] ? word + 2 : NULL;
            return spec;
        }
    }
    return NULL;
}

static void report_unknown(const char *word, struct text *error)
{
    struct text name = {0};
    text_append(&name, word, strcspn(word, "="));
    struct suggestion suggestion = {.typed = name.bytes};
    for (size_t i = 0; spec_at(i); i++)
        suggest_offer(&suggestion, spec_at(i)->name);
    text_format(error, "there is no option '%s'%s", name.bytes, suggest_phrase(&suggestion));
    text_free(&name);
}

static bool settle(struct options *options, struct text *error)
{
    if (!settings_settle(&options->settings, error))
        return false;
    if (options->settings.has_frames + (options->turntable > 0) + options_vary_inputs(options) > 1)
        text_add(error, "choose one of --frames, --turntable and --sweep or --variants");
    return error->length == 0;
}

bool options_parse(struct options *options, int count, char **arguments, struct text *error)
{
    *options = (struct options){.settings = settings_default()};
    const char *display = getenv("CORBEL_DISPLAY");
    if (display && *display && !set_display(&options->settings, display)) {
        text_format(error, "CORBEL_DISPLAY is ascii, blocks, sixel, kitty, iterm or auto, not '%s'",
                    display);
        return false;
    }
    bool only_words = false;
    for (int i = 0; i < count; i++) {
        const char *word = arguments[i];
        if (only_words || word[0] != '-' || word[1] == '\0') {
            ARRAY_PUSH(NULL, &options->words, word);
            continue;
        }
        only_words = strcmp(word, "--") == 0;
        if (only_words)
            continue;
        const char *value = NULL;
        const struct setting_spec *spec = find_spec(word, &value);
        if (!spec) {
            report_unknown(word, error);
            return false;
        }
        if (spec->value && !value && i + 1 < count)
            value = arguments[++i];
        ARRAY_PUSH(NULL, &options->given, spec);
        if (!setting_apply(&options->settings, spec, value, error))
            return false;
    }
    return settle(options, error);
}

void options_free(struct options *options)
{
    free(options->words.items);
    free(options->given.items);
    free(options->sweeps.items);
    free(options->definitions.items);
}

const char *options_outside(const struct options *options, uint32_t groups)
{
    for (size_t i = 0; i < options->given.count; i++)
        if (!(options->given.items[i]->group & groups))
            return options->given.items[i]->name;
    return NULL;
}

void options_describe(struct text *out, uint32_t groups)
{
    enum { HELP_COLUMN = 28 };
    for (size_t i = 0; spec_at(i); i++) {
        const struct setting_spec *spec = spec_at(i);
        if (!(spec->group & groups))
            continue;
        const size_t start = out->length;
        text_format(out, "  %2s%s %s %s", spec->letter ? spec->letter : "",
                    spec->letter ? "," : " ", spec->name, spec->value ? spec->value : "");
        text_repeat(out, ' ', HELP_COLUMN - (out->length - start));
        text_format(out, "%s\n", spec->help);
    }
}
