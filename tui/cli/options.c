#include "tui/cli/options.h"

#include "src/base/suggest.h"
#include "tui/cli/option_table.h"

#include <stdlib.h>

/* Sets `*attached` to the value in the same word, or NULL. */
static const struct option_spec *find_spec(const char *word, const char **attached)
{
    for (const struct option_spec *spec = option_specs; spec < option_specs + option_spec_count;
         spec++) {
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
    for (size_t i = 0; i < option_spec_count; i++)
        suggest_offer(&suggestion, option_specs[i].name);
    text_format(error, "there is no option '%s'%s", name.bytes, suggest_phrase(&suggestion));
    text_free(&name);
}

static bool apply(struct options *options, const struct option_spec *spec, const char *value,
                  struct text *error)
{
    options->given |= (uint64_t)1 << (spec - option_specs);
    if (!spec->value && !value)
        *((bool *)options + spec->switch_at) = true;
    else if (!spec->value)
        text_format(error, "%s takes no value", spec->name);
    else if (!value)
        text_format(error, "%s needs a value: %s", spec->name, spec->valid);
    else if (!spec->set(options, value))
        text_format(error, "%s takes %s, not '%s'", spec->name, spec->valid, value);
    return error->length == 0;
}

static bool settle(struct options *options, struct text *error)
{
    const struct framing *framing = &options->framing;
    if (framing->has_eye && framing->has_target &&
        vec3_length(vec3_subtract(framing->camera.eye, framing->camera.target)) == 0)
        text_add(error, "--eye and --target are the same point");
    else if (!options->inspection.has_node &&
             (options->inspection.shows_only_node || options->inspection.only_model))
        text_add(error, "--only-node and --model need --node");
    else if (framing->camera_name &&
             (framing->has_eye || framing->has_target || framing->has_bearing))
        text_add(error, "--camera decides the view, so leave out --eye, --target and --view");
    else if (options->has_frames + (options->turntable > 0) + (options->sweep.text != NULL) > 1)
        text_add(error, "choose one of --frames, --turntable and --sweep");
    /* A picture without a background is for laying over something, which has its own ground. */
    if (!options->has_ground && !rgba_is_opaque(options->style.floor_rgba))
        options->style.ground = GROUND_NONE;
    return error->length == 0;
}

bool options_parse(struct options *options, int count, char **arguments, struct text *error)
{
    *options = (struct options){.world.time = 1,
                                .frames = {1, 240, 1},
                                .frames_per_second = 24,
                                .up.index = 2,
                                .framing = framing_default(),
                                .style = style_default()};
    const char *display = getenv("CORBEL_DISPLAY");
    if (display && *display && !set_display(options, display)) {
        text_format(error, "CORBEL_DISPLAY is ascii, blocks, sixel, kitty or auto, not '%s'",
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
        const struct option_spec *spec = find_spec(word, &value);
        if (!spec) {
            report_unknown(word, error);
            return false;
        }
        if (spec->value && !value && i + 1 < count)
            value = arguments[++i];
        if (!apply(options, spec, value, error))
            return false;
    }
    return settle(options, error);
}

void options_free(struct options *options)
{
    free(options->words.items);
    free(options->definitions.items);
}

const char *options_outside(const struct options *options, uint32_t groups)
{
    for (size_t i = 0; i < option_spec_count; i++)
        if (options->given >> i & 1 && !(option_specs[i].group & groups))
            return option_specs[i].name;
    return NULL;
}

void options_describe(struct text *out, uint32_t groups)
{
    enum { HELP_COLUMN = 28 };
    for (const struct option_spec *spec = option_specs; spec < option_specs + option_spec_count;
         spec++) {
        if (!(spec->group & groups))
            continue;
        const size_t start = out->length;
        text_format(out, "  %2s%s %s %s", spec->letter ? spec->letter : "",
                    spec->letter ? "," : " ", spec->name, spec->value ? spec->value : "");
        text_repeat(out, ' ', HELP_COLUMN - (out->length - start));
        text_format(out, "%s\n", spec->help);
    }
}
