#include "src/import/apparance.h"
#include "src/import/xml.h"
#include "tui/cli/commands.h"
#include "tui/cli/search_path.h"

enum status run_import(struct job *job)
{
    const struct options *options = job->options;
    if (!xml_is_available())
        return report_error(STATUS_FAULT, "this build cannot read XML; install expat "
                                          "(libexpat1-dev, expat-devel) and build again");
    const struct search_path search = library_search_path();
    struct arena arena = {0};
    struct diagnostics diagnostics = {0};
    struct text out = {0};
    import_apparance(&arena, options->words.items[0], &search, &out, &diagnostics);
    report_diagnostics(&diagnostics);
    const bool is_whole = diagnostics.error_count == 0;
    diagnostics_free(&diagnostics);
    arena_free(&arena);
    const bool is_written =
        out.length > 0 &&
        write_and_free(options->output ? options->output : "-", &out) == STATUS_OK;
    return is_whole && is_written ? STATUS_OK : STATUS_FAULT;
}
