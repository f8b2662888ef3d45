#include "src/import/apparance.h"

#include "src/import/builtins.h"
#include "src/import/literal.h"
#include "src/import/rows.h"
#include "src/os/file.h"
#include "src/os/folder.h"
#include "src/syntax/format.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ENDING ".proc"

static void add_procedure(struct import *import, const char *path)
{
    struct arena *arena = import->arena;
    const struct xml *graph = xml_read(arena, path, SEVERITY_ERROR, import->diagnostics);
    if (graph && strcmp(graph->name, "Procedure") != 0)
        diagnostics_error(import->diagnostics, graph->at,
                          "this is not an Apparance procedure: it begins with <%s>", graph->name);
    if (!graph || strcmp(graph->name, "Procedure") != 0)
        return;
    const char *name = path + path_folder_length(path);
    const char *sidecar =
        arena_format(arena, "%s%s", path, path[strlen(path) - 1] == 'C' ? "EDIT" : "edit");
    struct procedure *procedure = ARENA_NEW(arena, struct procedure);
    procedure->title = arena_string(arena, name, strlen(name) - strlen(ENDING));
    procedure->graph = graph;
    if (access(sidecar, F_OK) == 0)
        procedure->sidecar = xml_read(arena, sidecar, SEVERITY_WARNING, import->diagnostics);
    const struct procedure *first = map_get(&import->by_id, xml_attribute(graph, "type"));
    if (first)
        import_warn(import, graph, "'%s' has the same id, and gets the calls", first->title);
    else
        map_put(arena, &import->by_id, xml_attribute(graph, "type"), procedure);
    ARRAY_PUSH(arena, &import->procedures, procedure);
}

/* A folder that is being read, and those that it lies in. */
struct open_folder {
    const struct stat *status;
    const struct open_folder *outer;
};

static bool is_open(const struct open_folder *folder, const struct stat *status)
{
    for (; folder; folder = folder->outer)
        if (folder->status->st_dev == status->st_dev && folder->status->st_ino == status->st_ino)
            return true;
    return false;
}

static void report_unreadable(struct import *import, const char *path, int error)
{
    diagnostics_error(import->diagnostics, NOWHERE, "cannot read '%s': %s", path,
                      file_error(error));
}

/* Links are followed, but for those that lead nowhere or back into an open folder. */
static void read_path(struct import *import, const char *path, const struct open_folder *outer)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        const int error = errno;
        if (lstat(path, &status) != 0)
            report_unreadable(import, path, error);
        return;
    }
    /* macOS leaves a "._" file beside each one that it copies. */
    const char *name = path + path_folder_length(path);
    if (S_ISREG(status.st_mode) && path_has_ending(name, ENDING) && strncmp(name, "._", 2) != 0)
        add_procedure(import, path);
    if (!S_ISDIR(status.st_mode) || is_open(outer, &status))
        return;
    const struct folder_listing listing = folder_list(import->arena, path);
    if (listing.error)
        report_unreadable(import, path, listing.error);
    for (size_t i = 0; i < listing.names.count; i++)
        read_path(
            import,
            arena_format(import->arena, "%s%s%s", path, *name ? "/" : "", listing.names.items[i]),
            &(struct open_folder){&status, outer});
}

static void read_folder(struct import *import, const char *folder)
{
    read_path(import, folder, NULL);
    if (import->procedures.count == 0 && import->diagnostics->error_count == 0)
        diagnostics_error(import->diagnostics, NOWHERE, "there is no " ENDING " file in '%s'",
                          folder);
}

/* A procedure must not hide an operator that the translations call. */
static void name_procedures(struct import *import)
{
    struct map taken = {0};
    for (const struct op_family *const *family = op_families; *family; family++)
        for (size_t i = 0; i < (*family)->count; i++)
            if (builtins_may_call((*family)->ops[i].name))
                import_name(import->arena, &taken, (*family)->ops[i].name, "operator");
    for (size_t i = 0; i < import->procedures.count; i++) {
        struct procedure *procedure = import->procedures.items[i];
        procedure->name = import_name(import->arena, &taken, procedure->title, "unnamed");
        procedure_name_pins(import->arena, procedure);
    }
}

static struct program *load_translations(const struct import *import,
                                         const struct search_path *search)
{
    struct text text = {0};
    text_add(&text, "corbel 1\n\nuse \"compat/apparance.corbel\" as ap\n");
    for (size_t i = 0; i < import->procedures.count; i++)
        text_format(&text, "\n%s", import->procedures.items[i]->text.bytes);
    struct program *program = program_load("import", text.bytes, text.length, search);
    text_free(&text);
    return program;
}

/* An error anywhere would stop every procedure of the file, so its rows become comments. */
static void disable(struct import *import, struct procedure *procedure, const char *reason)
{
    const size_t count = procedure_part(procedure, "Outputs")->children.count;
    const char **rows = ARENA_ARRAY(import->arena, const char *, count);
    const char *unwired = import_name(import->arena, &procedure->names, "unwired", "");
    for (size_t i = 0; i < count; i++)
        rows[i] = unwired;
    struct text text = {0};
    procedure_write_header(import, procedure, rows, &text);
    import_comment(&text, "    ", reason);
    import_comment(&text, "    ", strstr(procedure->text.bytes, "\n) {\n") + strlen("\n) {\n"));
    text_format(&text, "    %s = ?\n}\n", unwired);
    text_free(&procedure->text);
    procedure->text = text;
    import_warn(import, procedure->graph, "this gives '?', with its rows as comments, because %s",
                reason);
}

static void disable_faulty(struct import *import, const struct program *program)
{
    const struct module *module = program_main(program);
    for (size_t i = 0; i < import->procedures.count; i++) {
        const struct proc *proc = map_get(&module->procs, import->procedures.items[i]->name);
        for (size_t e = 0; proc && e < program->errors.all.count; e++) {
            if (diagnostic_is_in(&program->errors.all.items[e], proc->decl->at)) {
                disable(import, import->procedures.items[i], program->errors.all.items[e].message);
                break;
            }
        }
    }
}

static void summarise_host_uses(const struct import *import)
{
    struct text list = {0};
    for (size_t i = 0; i < import->asset_names.count; i++)
        text_format(&list, "    %s\n", import->asset_names.items[i]);
    if (import->computed_assets)
        text_format(&list, "    %zu whose name%s worked out when run\n", import->computed_assets,
                    import->computed_assets == 1 ? " is" : "s are");
    if (import->file_operators)
        text_format(&list, "    %zu file operator%s, which will find nothing\n",
                    import->file_operators, plural(import->file_operators));
    if (list.length)
        diagnostics_add(import->diagnostics,
                        &(struct diagnostic){
                            SEVERITY_WARNING, NOWHERE,
                            "these belong to the host, and are replaced: meshes by plain boxes, "
                            "materials by finishes, and lights, text and colliders by nothing",
                            list.bytes});
    text_free(&list);
}

void import_apparance(struct arena *arena, const char *folder, const struct search_path *search,
                      struct text *out, struct diagnostics *diagnostics)
{
    struct import import = {arena, .diagnostics = diagnostics};
    read_folder(&import, folder);
    if (import.procedures.count == 0)
        return;
    name_procedures(&import);
    for (size_t i = 0; i < import.procedures.count; i++)
        procedure_translate(&import, import.procedures.items[i]);
    struct program *program = load_translations(&import, search);
    if (program->errors.error_count > 0) {
        disable_faulty(&import, program);
        program_free(program);
        program = load_translations(&import, search);
    }
    const struct diagnostic *fault = diagnostics_first_error(&program->errors);
    if (fault)
        diagnostics_error(diagnostics, NOWHERE, "the translation does not hold together: %s",
                          fault->message);
    else
        document_format(program_main(program)->document, out);
    program_free(program);
    diagnostics_sort(diagnostics);
    summarise_host_uses(&import);
    for (size_t i = 0; i < import.procedures.count; i++)
        text_free(&import.procedures.items[i]->text);
}
