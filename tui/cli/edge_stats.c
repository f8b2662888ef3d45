#include "tui/cli/edge_stats.h"

#include <inttypes.h>

enum status count_edges(struct job *job, struct seams *seams)
{
    if (job->options->settings.detail == DETAIL_AUTO || job->options->tree_file)
        return report_error(STATUS_USAGE,
                            "edges are counted in the model as it is exported, so that "
                            "takes no option of a picture, nor --tree");
    enum status status = job_compile(job, GOAL_MODEL);
    if (status == STATUS_OK)
        status = job_synthesise(job, false);
    if (status != STATUS_OK)
        return status;
    const uint64_t triangles = job->film.model ? job->film.model->triangles : 0;
    if (triangles > job->synth_options.memory / SEAMS_TRIANGLE_BYTES)
        return report_error(STATUS_FAULT,
                            "the edges of %" PRIu64 " triangles need more than --memory allows",
                            triangles);
    return seams_count(job->film.model, job->stop, seams) ? STATUS_OK : job_stopped(job);
}

enum status report_edge_stats(struct job *job)
{
    struct seams seams = {0};
    const enum status status = count_edges(job, &seams);
    if (status != STATUS_OK)
        return status;
    const uint64_t triangles = job->film.model ? job->film.model->triangles : 0;
    struct text out = {0};
    const bool json = job->options->json;
    text_format(&out,
                json ? "{\"triangles\": %" PRIu64 ", \"open_edges\": %" PRIu64
                       ", \"non_manifold_edges\": %" PRIu64
                     : "triangles: %" PRIu64 "\nopen edges: %" PRIu64
                       "\nnon-manifold edges: %" PRIu64,
                triangles, seams.open, seams.non_manifold);
    if (seams.flipped > 0)
        text_format(&out, json ? ", \"flipped_edges\": %" PRIu64 : "\nflipped edges: %" PRIu64,
                    seams.flipped);
    text_add(&out, json ? "}\n" : "\n");
    return write_and_free("-", &out);
}
