/* Setting options. The document keeps their texts, so that each can go back to its default. */
#include "src/api/library/document.h"
#include "src/base/memory.h"
#include "src/base/suggest.h"

#include <assert.h>
#include <stdlib.h>

enum { DASHES = 2 };

struct option_call {
    struct document_call call;
    const char *name;
    const char *value; /* NULL for the default, unless there are numbers */
    const double *numbers;
    size_t count;
};

static const struct setting_spec *find_spec(corbel_engine *engine, const char *name)
{
    struct suggestion suggestion = {.typed = name};
    for (const struct setting_spec *spec = setting_specs; spec->name; spec++) {
        if (strcmp(spec->name + DASHES, name) == 0)
            return spec;
        suggest_offer(&suggestion, spec->name + DASHES);
    }
    engine_fail(engine, "there is no option '%s'%s", name, suggest_phrase(&suggestion));
    return NULL;
}

static bool apply(struct settings *settings, const struct setting_spec *spec, const char *value,
                  struct text *error)
{
    return setting_apply(settings, spec, spec->value || *value ? value : NULL, error);
}

/* With what the option has between its numbers. */
static const char *spell_numbers(corbel_engine *engine, const struct setting_spec *spec,
                                 const struct option_call *option)
{
    struct text *out = engine_scratch(engine);
    for (size_t i = 0; i < option->count; i++) {
        if (i > 0 && spec->group == SETTINGS_FRAMES)
            text_add(out, i == 1 ? ".." : ":");
        else if (i > 0)
            text_add(out, spec->group == SETTINGS_SIZE ? "x" : ",");
        text_format(out, "%.17g", option->numbers[i]);
    }
    return arena_string(&engine->said.arena, text_string(out), out->length);
}

/* The entry is made if there is none, with no value. */
static struct chosen_option *entry_for(corbel_document *document, const struct setting_spec *spec)
{
    for (size_t i = 0; i < document->options.count; i++)
        if (document->options.items[i].spec == spec)
            return &document->options.items[i];
    ARRAY_PUSH(NULL, &document->options, (struct chosen_option){.spec = spec});
    return &ARRAY_LAST(&document->options);
}

static void replay_options(corbel_document *document)
{
    document->settings = settings_default();
    for (size_t i = 0; i < document->options.count; i++) {
        const struct chosen_option *option = &document->options.items[i];
        struct text error = {0};
        if (option->value)
            apply(&document->settings, option->spec, option->value, &error);
        assert(error.length == 0);
    }
}

/* Films step through time by themselves, and each call has its own time limit. */
static bool changes_builds(const struct setting_spec *spec)
{
    return spec->group == SETTINGS_SYNTHESIS && strcmp(spec->name, "--frame") != 0 &&
           strcmp(spec->name, "--timeout") != 0;
}

static bool set_option(corbel_document *document, const struct document_call *call)
{
    const struct option_call *option = (const struct option_call *)call;
    corbel_engine *engine = document->engine;
    const struct setting_spec *spec = find_spec(engine, option->name);
    if (!spec)
        return false;
    const char *value = option->numbers ? spell_numbers(engine, spec, option) : option->value;
    struct settings trial = settings_default();
    struct text *error = engine_scratch(engine);
    if (value && !apply(&trial, spec, value, error))
        return engine_fail(engine, "%s", error->bytes);

    struct chosen_option *entry = entry_for(document, spec);
    if (value && entry->value ? strcmp(value, entry->value) == 0 : value == entry->value)
        return true;
    char *copy = value ? memory_string(value, strlen(value)) : NULL;
    free(entry->value);
    entry->value = copy;
    const bool had_region = document->settings.has_region;
    replay_options(document);
    if (changes_builds(spec) || document->settings.has_region != had_region)
        document_drop_builds(document);
    return true;
}

corbel_status corbel_set_option(corbel_document *document, const char *name, const char *value)
{
    struct option_call option = {{.run = set_option}, name, .value = value};
    return document_call(document, &option.call);
}

corbel_status corbel_set_option_numbers(corbel_document *document, const char *name,
                                        const double *numbers, size_t count)
{
    struct option_call option = {{.run = set_option}, name, .numbers = numbers, count};
    return document_call(document, &option.call);
}

corbel_status corbel_set_frame(corbel_document *document, double frame)
{
    return corbel_set_option_numbers(document, "frame", &frame, 1);
}
