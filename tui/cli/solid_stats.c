#include "tui/cli/solid_stats.h"

#include "src/api/uniting.h"

#include <inttypes.h>

/* A model may take far longer to measure than to make, so beyond these it waits to be asked. */
enum { MOST_TRIANGLES_UNASKED = 500000, MOST_SECONDS_UNASKED = 2 };

static void add_json(struct text *out, enum measuring outcome,
                     const struct solid_measures *measures)
{
    if (outcome == MEASURED)
        text_format(out, "\"closed\": true, \"volume\": %.9g, \"area\": %.9g, \"pieces\": %" PRIu64,
                    measures->volume, measures->area, measures->pieces);
    else
        text_format(out, "\"closed\": %s, \"volume\": null, \"area\": null, \"pieces\": null",
                    outcome == MEASURING_OPEN ? "false" : "null");
}

static void add_sentence(struct text *out, const struct solid_measures *measures, enum unit unit)
{
    const double metres = unit_in_metres(unit);
    text_format(out,
                "The model is closed: volume %.7g cubic %s, area %.7g square %s, %" PRIu64
                " piece%s.\n",
                measures->volume / (metres * metres * metres), unit_plural(unit),
                measures->area / (metres * metres), unit_plural(unit), measures->pieces,
                plural(measures->pieces));
}

bool add_solid_stats(const struct job *job, struct text *out)
{
    const struct settings *settings = &job->options->settings;
    const struct part *model = job->film.model;
    const bool is_wanted =
        model && (settings->unites || model->triangles <= MOST_TRIANGLES_UNASKED);
    struct solid_measures measures = {0};
    struct text opening = {0};
    struct stop brief = {0};
    stop_after(&brief, MOST_SECONDS_UNASKED);
    const bool is_brief =
        !settings->unites && (job->stop->deadline == 0 || job->stop->deadline > brief.deadline);
    const enum measuring outcome =
        is_wanted ? measure_model(&job->film, is_brief ? &brief : job->stop, &measures, &opening)
                  : MEASURING_TOO_LARGE;
    if (job->options->json)
        add_json(out, outcome, &measures);
    else if (outcome == MEASURED)
        add_sentence(out, &measures, settings->unit);
    else if (outcome == MEASURING_OPEN)
        text_format(out, "The model is not closed: %s.\n", text_string(&opening));
    else if (model)
        text_format(out, "The model is too large to measure %s.\n",
                    !is_wanted || (is_brief && outcome == MEASURING_STOPPED)
                        ? "unless --solid is given"
                    : outcome == MEASURING_STOPPED ? "within --timeout"
                                                   : "within --memory");
    text_free(&opening);
    return atomic_load(&job->stop->reason) != STOP_CANCELLED;
}
