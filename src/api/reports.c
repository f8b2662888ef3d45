#include "src/api/reports.h"

#include "src/os/file.h"

#include <string.h>

bool report_stop(struct diagnostics *list, const struct stop *stop)
{
    char reason[128];
    diagnostics_error(list, NOWHERE, "%s", stop_describe(stop, reason, sizeof reason));
    return false;
}

bool report_written(struct diagnostics *list, const char *path, int error)
{
    if (!error)
        return true;
    if (strcmp(path, "-") == 0)
        diagnostics_error(list, NOWHERE, "cannot write to standard output: %s", file_error(error));
    else
        diagnostics_error(list, NOWHERE, "cannot write '%s': %s", path, file_error(error));
    return false;
}

void add_warning(struct diagnostics *list, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(&list->arena, format, arguments);
    va_end(arguments);
    diagnostics_add(list, &(struct diagnostic){SEVERITY_WARNING, .message = message});
}

void describe_reuse(struct text *out, const struct store_figures *figures)
{
    if (figures->reused == 0) {
        text_add(out, "reused nothing");
        return;
    }
    text_add(out, "reused ");
    text_add_count(out, figures->reused);
    text_format(out, " result%s, %d%% of the work", plural(figures->reused),
                (int)(100 * store_share_reused(figures)));
}
