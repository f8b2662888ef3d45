#include "src/api/printing.h"
#include "tui/cli/commands.h"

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

enum status run_eval(struct job *job)
{
    enum status status = job_compile(job, GOAL_OUTPUTS);
    if (status == STATUS_OK)
        status = job_synthesise(job, false);
    struct text out = {0};
    for (size_t i = 0; status == STATUS_OK && i < job->launch->decl->outputs.count; i++)
        status = print_output(job, i, &out);
    text_add(&out, job->options->json ? "}\n" : "\n");
    if (status == STATUS_OK)
        status = write_and_free("-", &out);
    text_free(&out);
    return status;
}
