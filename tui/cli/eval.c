#include "src/ops/print.h"
#include "src/scene/provenance.h"
#include "tui/cli/commands.h"

/* Shared lists let a small value spell out as an enormous one. */
#define MOST_PRINTED_BYTES ((size_t)512 << 20)

static void print_actor(struct text *out, const struct actor *actor, bool json)
{
    const struct matrix world = matrix_of(actor->world);
    text_add_quoted(out, actor->name, strlen(actor->name));
    text_add(out, json ? ": {\"world\": " : ": ");
    value_print(out, type_of(TYPE_MATRIX), &world, json ? PRINT_JSON : PRINT_PLAIN, SIZE_MAX);
    text_add(out, json ? "}" : "");
}

static enum status print_scene(struct job *job, size_t output, struct text *out)
{
    struct film *film = &job->film;
    const bool json = job->options->json;
    diagnostics_free(&film->diagnostics);
    struct scene *scene =
        scene_new(film->synthesis, job->tapes, output, &film->options, &film->diagnostics);
    if (scene && scene_update(scene, film->time, job->stop, &film->diagnostics)) {
        provenance_check(scene, &film->diagnostics);
        text_add(out, "{");
        for (size_t i = 0; i < scene->cast.listed.count; i++) {
            text_add(out, !json ? "\n    " : i ? ", " : "");
            print_actor(out, scene->cast.listed.items[i], json);
        }
        text_add(out, json ? "}" : "\n}");
    }
    scene_free(scene);
    return job_report_film(job);
}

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
    if (type_is_scene(pin->type))
        return print_scene(job, output, out);
    if (value_print(out, pin->type, &job->film.synthesis->outputs[output],
                    json ? PRINT_JSON : PRINT_PLAIN,
                    MIN(job->synth_options.memory, MOST_PRINTED_BYTES)))
        return STATUS_OK;
    return report_error(STATUS_FAULT,
                        "the outputs are too long to print: over 512 MiB, or the --memory budget");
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
