#include "src/api/printing.h"
#include "src/io/records.h"
#include "tui/cli/commands.h"
#include "tui/cli/variants.h"

#include <stdlib.h>

static enum status print_output(struct job *job, size_t output, struct text *out)
{
    const struct pin_decl *pin = &job->launch->decl->outputs.items[output];
    const bool json = job->options->json;
    if (json) {
        text_add(out, output == 0 ? "{" : ", ");
        text_add_quoted(out, pin->name.text, strlen(pin->name.text));
        text_add(out, ": ");
    } else {
        text_format(out, "%s%s = ", output == 0 ? "" : "\n", pin->name.text);
    }
    return job_report(job, film_print_output(&job->film, output, json ? PRINT_JSON : PRINT_PLAIN,
                                             out, &job->said));
}

static enum status evaluate(struct job *job)
{
    const enum status status = job_compile(job, GOAL_OUTPUTS);
    return status == STATUS_OK ? job_synthesise(job, false) : status;
}

static enum status print_outputs(struct job *job, struct text *out)
{
    enum status status = STATUS_OK;
    for (size_t i = 0; status == STATUS_OK && i < job->launch->decl->outputs.count; i++)
        status = print_output(job, i, out);
    text_add(out, job->options->json ? "}" : "");
    return status;
}

static enum status print_json_run(struct job *job, struct variants *variants, size_t index,
                                  struct text *out)
{
    text_add(out, "{\"inputs\": {");
    for (size_t i = 0; i < variants->variables.count; i++) {
        const struct variable *variable = &variants->variables.items[i];
        const struct variant_value value = variant_value(variants, variable, index);
        text_add(out, i ? ", " : "");
        text_add_quoted(out, variable->name, strlen(variable->name));
        text_add(out, ": ");
        if (value.is_number)
            text_add_float(out, strtod(value.text, NULL));
        else if (value.expression)
            text_add_quoted(out, value.text, strlen(value.text));
        else
            text_add(out, "null");
    }
    text_add(out, "}, \"outputs\": ");
    const enum status status = print_outputs(job, out);
    text_add(out, "}");
    return status;
}

/* A spreadsheet would run a text that begins like a formula. */
static void add_cell(struct text *out, const char *text, size_t length, bool is_text)
{
    struct text cell = {0};
    text_add(&cell, is_text && length > 0 && strchr("=+-@", text[0]) ? "'" : "");
    text_add_printable(&cell, text, length);
    records_add_cell(out, text_string(&cell), cell.length);
    text_add(out, ",");
    text_free(&cell);
}

static void print_headings(const struct job *job, const struct variants *variants, struct text *out)
{
    const pin_decls *outputs = &job->launch->decl->outputs;
    for (size_t i = 0; i < variants->variables.count; i++)
        text_format(out, "%s,", variants->variables.items[i].name);
    for (size_t i = 0; i < outputs->count; i++)
        text_format(out, "%s%c", outputs->items[i].name.text, i + 1 < outputs->count ? ',' : '\n');
}

static enum status print_row(struct job *job, struct variants *variants, size_t index,
                             struct text *out)
{
    const pin_decls *outputs = &job->launch->decl->outputs;
    for (size_t i = 0; i < variants->variables.count; i++) {
        const struct variant_value value =
            variant_value(variants, &variants->variables.items[i], index);
        add_cell(out, value.text, strlen(value.text), !value.is_number);
    }
    bool is_printed = true;
    struct text cell = {0};
    for (size_t i = 0; is_printed && i < outputs->count; i++) {
        const bool is_text = type_is(outputs->items[i].type, TYPE_STRING);
        const struct block *string = job->film.synthesis->outputs[i].block;
        text_set_length(&cell, 0);
        if (is_text)
            text_append(&cell, string->items, string->count);
        else
            is_printed = film_print_output(&job->film, i, PRINT_PLAIN, &cell, &job->said);
        add_cell(out, text_string(&cell), cell.length, is_text);
    }
    text_free(&cell);
    out->bytes[out->length - 1] = '\n';
    return job_report(job, is_printed);
}

/* As CSV, or as a JSON list. A run that fails is left out. */
static enum status evaluate_each(struct job *job, struct variants *variants)
{
    const bool json = job->options->json;
    enum status worst = STATUS_OK;
    size_t printed = 0;
    for (size_t i = 0; i < variants->count; i++) {
        struct text out = {0};
        variants_choose(variants, job, i);
        enum status status = evaluate(job);
        if (json)
            text_add(&out, printed ? ",\n " : "[");
        else if (status == STATUS_OK && printed == 0)
            print_headings(job, variants, &out);
        if (status == STATUS_OK)
            status = (json ? print_json_run : print_row)(job, variants, i, &out);
        if (status == STATUS_OK && write_and_free("-", &out) != STATUS_OK)
            return STATUS_FAULT;
        text_free(&out);
        printed += status == STATUS_OK;
        worst = MAX(worst, status);
        if (status != STATUS_OK && !variant_failed(variants, job, i, status))
            break;
    }
    struct text end = {0};
    text_add(&end, !json ? "" : printed ? "]\n" : "[]\n");
    const enum status ended = write_and_free("-", &end);
    return MAX(worst, ended);
}

static enum status evaluate_variants(struct job *job)
{
    struct variants variants = {0};
    enum status status = variants_open(&variants, job);
    if (status == STATUS_OK)
        status = evaluate_each(job, &variants);
    variants_free(&variants, job);
    return status;
}

enum status run_eval(struct job *job)
{
    if (options_vary_inputs(job->options))
        return evaluate_variants(job);
    struct text out = {0};
    enum status status = evaluate(job);
    if (status == STATUS_OK)
        status = print_outputs(job, &out);
    text_add(&out, "\n");
    if (status == STATUS_OK)
        status = write_and_free("-", &out);
    text_free(&out);
    return status;
}
