#include "src/ops/print.h"
#include "tui/cli/commands.h"

/* Shared lists let a small value spell out as an enormous one. */
#define MOST_PRINTED_BYTES ((size_t)512 << 20)

static bool print_outputs(const struct job *job, struct text *out)
{
    const pin_decls *outputs = &job->launch->decl->outputs;
    const bool json = job->options->json;
    for (size_t i = 0; i < outputs->count; i++) {
        const char *name = outputs->items[i].name.text;
        if (json) {
            text_add(out, i == 0 ? "{" : ", ");
            text_add_quoted(out, name, strlen(name));
            text_add(out, ": ");
        } else {
            text_format(out, "%s%s = ", i == 0 ? "" : "\n", name);
        }
        if (!value_print(out, outputs->items[i].type, &job->synthesis->outputs[i],
                         json ? PRINT_JSON : PRINT_PLAIN,
                         MIN(job->synth_options.memory, MOST_PRINTED_BYTES)))
            return false;
    }
    text_add(out, json ? "}\n" : "\n");
    return true;
}

enum status run_eval(struct job *job)
{
    enum status status = job_compile(job, false);
    if (status == STATUS_OK)
        status = job_synthesise(job, false);
    if (status != STATUS_OK)
        return status;
    struct text out = {0};
    if (print_outputs(job, &out))
        return write_and_free("-", &out);
    text_free(&out);
    return report_error(STATUS_FAULT,
                        "the outputs are too long to print: over 512 MiB, or the --memory budget");
}
