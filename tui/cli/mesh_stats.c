#include "tui/cli/mesh_stats.h"

#include "tui/cli/edge_stats.h"

#include <inttypes.h>

static struct vec3 size_of(const struct job *job)
{
    const struct part *model = job->film.model;
    const struct settings *settings = &job->options->settings;
    if (!model || model->primitives == 0)
        return vec3(0, 0, 0);
    return vec3_divide(bounds_size(&model->bounds), unit_in_metres(settings->unit));
}

static void add_json(struct text *out, const struct job *job, const struct seams *seams)
{
    const struct vec3 size = size_of(job);
    text_add(out, "\n {\"file\": ");
    text_add_quoted(out, job->path, strlen(job->path));
    if (!seams) {
        text_add(out, ", \"failed\": true}");
        return;
    }
    text_format(out, ", \"triangles\": %" PRIu64 ", \"size\": [",
                job->film.model ? job->film.model->triangles : 0);
    for (int i = 0; i < 3; i++) {
        text_add_float(out, size.at[i]);
        text_add(out, i < 2 ? ", " : "]");
    }
    text_format(out,
                ", \"open_edges\": %" PRIu64 ", \"non_manifold_edges\": %" PRIu64
                ", \"flipped_edges\": %" PRIu64 "}",
                seams->open, seams->non_manifold, seams->flipped);
}

/* To four digits, and without an exponent for anything that people make. */
static void add_length(struct text *out, double length)
{
    text_format(out, length >= 1e4 && length < 1e9 ? " %9.0f" : " %9.4g", length);
}

static void add_line(struct text *out, const struct job *job, const struct seams *seams)
{
    if (seams) {
        text_format(out, "%10" PRIu64, job->film.model ? job->film.model->triangles : 0);
        for (int i = 0; i < 3; i++)
            add_length(out, size_of(job).at[i]);
        text_format(out, " %7" PRIu64 " %12" PRIu64 " %7" PRIu64 "  ", seams->open,
                    seams->non_manifold, seams->flipped);
    } else {
        text_format(out, "%10s%61s", "failed", "");
    }
    text_add_printable(out, job->path, strlen(job->path));
    text_add(out, "\n");
}

enum status report_mesh_stats(struct job *job)
{
    const struct options *options = job->options;
    struct text out = {0};
    size_t open = 0;
    enum status worst = STATUS_OK;
    text_add(&out,
             options->json
                 ? "["
                 : " triangles         x         y         z    open non-manifold flipped  file\n");
    for (size_t i = 0; i < options->words.count; i++) {
        struct seams seams = {0};
        job->path = options->words.items[i];
        const enum status status = count_edges(job, &seams);
        worst = MAX(worst, status);
        if (status == STATUS_USAGE || stop_requested(job->stop)) {
            text_free(&out);
            return MAX(worst, STATUS_FAULT);
        }
        open += seams.open > 0;
        text_add(&out, options->json && i > 0 ? "," : "");
        (options->json ? add_json : add_line)(&out, job, status == STATUS_OK ? &seams : NULL);
    }
    text_add(&out, options->json ? "\n]\n" : "");
    if (write_and_free("-", &out) != STATUS_OK)
        return STATUS_FAULT;
    if (options->wants_closed && open > 0)
        return report_error(STATUS_FAULT, "%zu of %zu %s open edges", open, options->words.count,
                            open == 1 ? "has" : "have");
    return worst;
}
