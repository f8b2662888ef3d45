#include "src/io/format.h"
#include "tui/cli/commands.h"
#include "tui/cli/search_path.h"
#include "tui/editor/run.h"

#include <unistd.h>

enum status run_edit(struct job *job)
{
    const struct options *options = job->options;
    for (size_t i = 0; options->words.count > 1 && i < options->words.count; i++)
        if (mesh_format_of(options->words.items[i]) == MESH_UNKNOWN)
            return report_error(
                STATUS_USAGE,
                "'edit' takes one file or several meshes, so '%s' is one word too many",
                options->words.items[MAX(i, 1)]);
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return report_error(
            STATUS_USAGE,
            "the editor needs a terminal; over SSH use 'ssh -t', and in a script 'corbel render'");
    struct editor_settings settings = {
        .path = options->words.count ? options->words.items[0] : NULL,
        .search = library_search_path(),
        .root = root_request_of(options),
        .engine = options->settings,
        .synth = settings_synth_options(&options->settings),
        .threads = threads_of(options),
        .display = options->display,
        .depth = options->depth,
    };
    job->files = mesh_files_new(settings.synth.memory);
    job->store = store_new();
    settings.synth.files = job->files;
    settings.synth.store = job->store;
    struct text viewer = {0};
    struct text viewer_path = {0};
    if (options->words.count > 1) {
        write_mesh_browser(&viewer, options->words.items, options->words.count, &options->settings);
        settings.path = NULL;
        settings.first_text = viewer.bytes;
        settings.suggested_path = "meshes.corbel";
        settings.is_browsing = true;
    } else if (settings.path && mesh_format_of(settings.path) != MESH_UNKNOWN) {
        write_mesh_viewer(&viewer, settings.path, &options->settings);
        text_format(&viewer_path, "%s.corbel", settings.path);
        settings.path = NULL;
        settings.first_text = viewer.bytes;
        settings.suggested_path = viewer_path.bytes;
    }
    struct text error = {0};
    const enum status status =
        editor_run(&settings, &error) ? STATUS_OK : report_error(STATUS_FAULT, "%s", error.bytes);
    text_free(&error);
    text_free(&viewer);
    text_free(&viewer_path);
    return status;
}
