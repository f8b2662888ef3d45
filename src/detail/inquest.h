/* Building a model of a selection again, to see where its time and memory go. Runs are pure, so
 * this is the same run; keeping such figures always would slow every picture. */
#ifndef CORBEL_DETAIL_INQUEST_H
#define CORBEL_DETAIL_INQUEST_H

#include "src/detail/selection.h"
#include "src/vm/analysis.h"

/* Release its analysis. */
struct inquest {
    struct analysis analysis;
    bool was_cut_short; /* a failed run is followed only until it is plain what grows */
};

/* Of a sighting that failed, it follows the run that failed. Any thread of the cache's pool may
 * call it. */
void inquest_hold(struct inquest *inquest, const struct selection *selection,
                  const struct sighting *sighting);

/* What a sighting that has not failed would have cost with nothing to reuse. If that cannot be
 * had, it is what it did cost. */
struct tally inquest_recount(const struct selection *selection, const struct sighting *sighting);

/* Appends the figures that were kept of a failed run, if there was one, and the tree's summary. */
void inquest_print(const struct inquest *inquest, const struct selection *selection,
                   const struct sighting *sighting, struct text *out);

/* The same for a failed sighting, as a JSON object. */
void inquest_print_json(const struct inquest *inquest, const struct selection *selection,
                        const struct sighting *sighting, struct text *out);

#endif
