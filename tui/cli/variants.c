#include "tui/cli/variants.h"

#include "src/api/setting_values.h"
#include "src/base/suggest.h"
#include "src/check/callee.h"
#include "tui/cli/sweep.h"
#include "tui/cli/variant_table.h"

#include <stdlib.h>

enum { USUAL_SWEEP_STEPS = 8 };

/* Counts the values of what was added last into the runs. `width` variables vary together. */
static enum status multiply(struct variants *variants, size_t width)
{
    const size_t count = ARRAY_LAST(&variants->variables).count;
    if (count > MOST_IN_SERIES / variants->count)
        return report_error(STATUS_USAGE, "that makes more than %d runs", MOST_IN_SERIES);
    for (size_t i = 0; i < variants->variables.count; i++) {
        struct variable *variable = &variants->variables.items[i];
        variable->stride = i + width < variants->variables.count ? variable->stride * count : 1;
    }
    variants->count *= count;
    return STATUS_OK;
}

static enum status add_files(struct variants *variants, const struct options *options)
{
    struct variable files = {"file", options->words.count, .is_file = true};
    files.values = ARENA_ARRAY(&variants->arena, struct variant_value, files.count);
    for (size_t i = 0; i < files.count; i++)
        files.values[i].text = options->words.items[i];
    ARRAY_PUSH(&variants->arena, &variants->variables, files);
    return multiply(variants, 1);
}

static struct variant_value value_from_word(struct arena *arena, const char *text)
{
    const size_t length = strlen(text);
    const bool is_quoted = length >= 2 && text[0] == '"' && text[length - 1] == '"';
    double number;
    return (struct variant_value){is_quoted ? arena_string(arena, text + 1, length - 2) : text,
                                  text, read_numbers(text, &number, 1)};
}

/* Without a step, an Int takes each whole number. */
static void take_range(struct variable *variable, const struct pin_decl *input)
{
    const double span = variable->range.last - variable->range.first;
    const bool is_whole = input && type_is(input->type, TYPE_INT);
    if (variable->range.step == 0)
        variable->range.step = is_whole || span == 0 ? 1 : span / USUAL_SWEEP_STEPS;
    variable->count = frame_range_count(&variable->range);
}

static void take_list(struct arena *arena, struct variable *variable, const char *text,
                      const struct pin_decl *input)
{
    text_list list = sweep_list(arena, text);
    const struct expr *choices = input && list.count == 0 ? input->choices : NULL;
    for (size_t i = 0; choices && i < choices->operands.count; i++)
        ARRAY_PUSH(arena, &list, arena_quoted(arena, choices->operands.items[i].value->name.text));
    variable->count = list.count;
    variable->values = ARENA_ARRAY(arena, struct variant_value, list.count);
    for (size_t i = 0; i < list.count; i++) {
        variable->values[i] = value_from_word(arena, list.items[i]);
        variable->values[i].is_number &= !input || !type_is(input->type, TYPE_STRING);
    }
}

static const char *swept_name(struct arena *arena, const char *text)
{
    text += strspn(text, " ");
    return arena_string(arena, text, strcspn(text, " ="));
}

static enum status add_sweep(struct variants *variants, const char *text, const pin_decls *inputs)
{
    struct arena *arena = &variants->arena;
    struct variable variable = {.name = swept_name(arena, text)};
    const size_t index = pin_named(inputs, variable.name);
    const struct pin_decl *input = index < inputs->count ? &inputs->items[index] : NULL;
    if (!input) {
        struct suggestion suggestion = {.typed = variable.name};
        for (size_t i = 0; i < inputs->count; i++)
            suggest_offer(&suggestion, inputs->items[i].name.text);
        return report_error(STATUS_USAGE, "--sweep: there is no input '%s'%s", variable.name,
                            suggest_phrase(&suggestion));
    }
    for (size_t i = 0; i < variants->variables.count; i++)
        if (strcmp(variants->variables.items[i].name, variable.name) == 0)
            return report_error(STATUS_USAGE, "--sweep: '%s' is a column of --variants too",
                                variable.name);
    if (sweep_range(text, &variable.range))
        take_range(&variable, input);
    else
        take_list(arena, &variable, text, input);
    if (variable.count == 0)
        return report_error(STATUS_USAGE,
                            "--sweep: '%s' lists no choices, so give %s=A,B,C or %s=FIRST..LAST",
                            variable.name, variable.name, variable.name);
    ARRAY_PUSH(arena, &variants->variables, variable);
    return multiply(variants, 1);
}

/* Of two for one input, the later counts. */
static enum status add_sweeps(struct variants *variants, const struct options *options,
                              const pin_decls *inputs)
{
    enum status status = STATUS_OK;
    for (size_t i = 0; i < options->sweeps.count && status == STATUS_OK; i++) {
        const char *name = swept_name(&variants->arena, options->sweeps.items[i]);
        bool is_replaced = false;
        for (size_t k = i + 1; k < options->sweeps.count; k++)
            is_replaced |=
                strcmp(name, swept_name(&variants->arena, options->sweeps.items[k])) == 0;
        if (!is_replaced)
            status = add_sweep(variants, options->sweeps.items[i], inputs);
    }
    return status;
}

static enum status add_table(struct variants *variants, struct job *job, const pin_decls *inputs)
{
    const char *path = job->options->variants_file;
    struct text content = {0};
    enum status status = read_source(path, &content);
    file_list_add(&job->inputs, strcmp(path, "-") == 0 ? "/dev/stdin" : path);
    if (status == STATUS_OK)
        status = variants_read_table(&variants->arena, &variants->variables, path, &content, inputs,
                                     job->options->output);
    text_free(&content);
    return status == STATUS_OK ? multiply(variants, variants->variables.count) : status;
}

enum status variants_open(struct variants *variants, struct job *job)
{
    const struct options *options = job->options;
    variants->count = 1;
    if (options->words.count > 1 && options_vary_inputs(options))
        return report_error(STATUS_USAGE, "--sweep and --variants are for one file");
    if (options->words.count > 1)
        return add_files(variants, options);
    enum status status = job_check(job, options->words.items[0]);
    if (status != STATUS_OK)
        return status;
    const struct root_request request = root_request_of(options);
    const struct proc *root = root_find(job->program, &request, &job->said);
    if (job_report(job, root) != STATUS_OK)
        return STATUS_USAGE;
    if (options->variants_file)
        status = add_table(variants, job, &root->decl->inputs);
    return status == STATUS_OK ? add_sweeps(variants, options, &root->decl->inputs) : status;
}

struct variant_value variant_value(struct variants *variants, const struct variable *variable,
                                   size_t index)
{
    const size_t own = index / variable->stride % variable->count;
    if (variable->values)
        return variable->values[own];
    const char *text =
        arena_format(&variants->current, "%.12g", frame_range_at(&variable->range, own));
    return (struct variant_value){text, text, true};
}

void variants_choose(struct variants *variants, struct job *job, size_t index)
{
    struct arena *arena = &variants->current;
    const struct options *options = job->options;
    arena_free(arena);
    text_list definitions = {0};
    for (size_t i = 0; i < options->definitions.count; i++)
        ARRAY_PUSH(arena, &definitions, options->definitions.items[i]);
    for (size_t i = 0; i < variants->variables.count; i++) {
        const struct variable *variable = &variants->variables.items[i];
        const struct variant_value value = variant_value(variants, variable, index);
        if (variable->is_file)
            job->path = value.text;
        else if (value.expression)
            ARRAY_PUSH(arena, &definitions,
                       arena_format(arena, "%s=%s", variable->name, value.expression));
    }
    job->definitions = definitions.items;
    job->definition_count = definitions.count;
}

const char *variant_label(struct variants *variants, size_t index)
{
    const char *label = "";
    for (size_t i = 0; i < variants->variables.count; i++) {
        const struct variable *variable = &variants->variables.items[i];
        const char *text = variant_value(variants, variable, index).text;
        if (variable->is_file)
            return text;
        if (!variable->values)
            text = arena_format(&variants->current, "%g", strtod(text, NULL));
        if (*text)
            label = arena_format(&variants->current, "%s%s%s=%s", label, *label ? " " : "",
                                 variable->name, text);
    }
    return label;
}

bool variant_failed(struct variants *variants, struct job *job, size_t index, enum status status)
{
    if (stop_requested(job->stop))
        return false;
    if (job->options->words.count > 1) /* the error has named its file */
        return true;
    report_error(STATUS_FAULT, "that was run %zu of %zu: %s", index + 1, variants->count,
                 variant_label(variants, index));
    return status != STATUS_USAGE;
}

void variants_free(struct variants *variants, struct job *job)
{
    job->definitions = NULL;
    arena_free(&variants->arena);
    arena_free(&variants->current);
}
