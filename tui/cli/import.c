#include "src/import/apparance.h"
#include "src/import/openscad/openscad.h"
#include "src/import/xml.h"
#include "src/os/file.h"
#include "tui/cli/commands.h"
#include "tui/cli/installed_font.h"
#include "tui/cli/search_path.h"

#include <sys/stat.h>

static const char *folder_of(struct arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    const char *folder = arena_format(arena, "%.*s.", (int)path_folder_length(path), path);
    return arena_format(arena, "%s/", path_resolve(folder, resolved) ? resolved : folder);
}

static void read_tree(struct arena *arena, const char *path, const char *output, struct text *out,
                      struct diagnostics *diagnostics)
{
    const int error = file_read(path, false, out);
    struct source *tree = ARENA_NEW(arena, struct source);
    *tree = (struct source){path, arena_string(arena, text_string(out), out->length),
                            (uint32_t)out->length};
    text_set_length(out, 0);
    const char *folder = folder_of(arena, path);
    if (error)
        diagnostics_error(diagnostics, NOWHERE, "cannot read '%s': %s", path, file_error(error));
    else
        import_openscad(arena, tree, strcmp(folder, folder_of(arena, output)) == 0 ? "" : folder,
                        installed_font, out, diagnostics);
}

enum status run_import(struct job *job)
{
    const struct options *options = job->options;
    const char *path = options->words.items[0];
    const char *output = options->output ? options->output : "-";
    struct stat input;
    struct stat written;
    const bool exists = stat(path, &input) == 0;
    const bool is_folder = exists && S_ISDIR(input.st_mode);
    const bool is_tree = !is_folder && path_has_ending(path, ".csg");
    if (!is_folder && path_has_ending(path, ".scad"))
        return report_error(STATUS_FAULT,
                            "'%s' is a program; run 'openscad -o part.csg' on it, and import that",
                            path);
    if (is_tree && exists && stat(output, &written) == 0 && written.st_dev == input.st_dev &&
        written.st_ino == input.st_ino)
        return report_error(STATUS_FAULT,
                            "'%s' is the tree itself, so it stays; write to another file", output);
    if (!is_tree && !xml_is_available())
        return report_error(STATUS_FAULT, "this build cannot read XML; install expat "
                                          "(libexpat1-dev, expat-devel) and build again");
    const struct search_path search = library_search_path();
    struct arena arena = {0};
    struct diagnostics diagnostics = {0};
    struct text out = {0};
    if (is_tree)
        read_tree(&arena, path, output, &out, &diagnostics);
    else
        import_apparance(&arena, path, &search, &out, &diagnostics);
    report_diagnostics(&diagnostics);
    const bool is_whole = diagnostics.error_count == 0;
    diagnostics_free(&diagnostics);
    arena_free(&arena);
    const bool is_written = out.length > 0 && write_and_free(output, &out) == STATUS_OK;
    text_free(&out);
    return is_whole && is_written ? STATUS_OK : STATUS_FAULT;
}
