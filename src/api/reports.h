/* What the commands, the editor and the library all say in the same words. Those that add an error
 * return false. */
#ifndef CORBEL_API_REPORTS_H
#define CORBEL_API_REPORTS_H

#include "src/base/diagnostic.h"
#include "src/base/stop.h"
#include "src/vm/store_figures.h"

/* Why the work was stopped. */
bool report_stop(struct diagnostics *list, const struct stop *stop);

/* `error` is an errno value; with 0 it adds nothing, and is true. "-" is standard output. */
bool report_written(struct diagnostics *list, const char *path, int error);

void add_warning(struct diagnostics *list, const char *format, ...) PRINTF_LIKE(2);

/* Such as "reused 30 results, 97% of the work". */
void describe_reuse(struct text *out, const struct store_figures *figures);

#endif
