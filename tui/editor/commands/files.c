/* Opening and creating files, and taking procedures from one to another. */
#include "src/edit/edit_procs.h"
#include "src/os/file.h"
#include "src/os/folder.h"
#include "src/os/output_file.h"
#include "tui/editor/commands/editing.h"
#include "tui/editor/saving.h"

#include <errno.h>

#define ENDING ".corbel"
#define NEW_FILE "corbel 1\n"

/* However the path is spelt. NULL if the program lacks it. */
static const struct module *module_at(const struct program *program, const char *path)
{
    char resolved[PATH_MAX];
    const bool exists = path_resolve(path, resolved);
    for (size_t i = 0; i < program->modules.count; i++) {
        const struct module *module = program->modules.items[i];
        if (strcmp(module->document->source.path, path) == 0 ||
            (exists && module->real_path && strcmp(module->real_path, resolved) == 0))
            return module;
    }
    return NULL;
}

/* Brings a file into the program. One that does not exist is made at once, since a `use` has to
 * find it. NULL after saying why not. */
static const struct module *take_in(struct workspace *workspace, const char *path)
{
    struct project *project = &workspace->project;
    if (module_at(project->program, path))
        return module_at(project->program, path);
    struct text text = {0};
    int error = file_read(path, true, &text);
    if (error == ENOENT) {
        text_add(&text, NEW_FILE);
        error = file_write(path, text.bytes, text.length);
    }
    if (error) {
        workspace_say(workspace, TONE_ERROR, "Cannot open %s: %s", path, file_error(error));
    } else {
        project_open(project, &(struct source){path, text_string(&text), (uint32_t)text.length});
        workspace_reload(workspace, workspace->place);
    }
    text_free(&text);
    return error ? NULL : module_at(project->program, path);
}

/* A file without procedures gets one, as there is nothing else to be in. */
static void go_into(struct workspace *workspace, const struct module *module)
{
    const struct document *document = module->document;
    if (document->procs.count > 0) {
        const struct proc *first = map_get(&module->procs, document->procs.items[0].name.text);
        workspace_visit(workspace, workspace_place_of(workspace, first, ""));
        return;
    }
    struct change change = {edit_begin(workspace->project.program, module), .key = "r:model"};
    change.proc = edit_create_first_proc(&change.edit);
    change_commit(workspace, &change);
}

static void transfer(struct workspace *workspace, const struct module *to, bool moves)
{
    struct change change = change_begin(workspace);
    struct program *joined = NULL;
    const struct proc *proc = workspace->outline.proc;
    change.path = to->document->source.path;
    change.proc = workspace->place.proc;
    change.must_check = true;
    if (change.edit.program != workspace->project.program) {
        /* The library's files are programs of their own. */
        struct source source = proc->module->document->source;
        joined = project_load(&workspace->project, (source_list){&source, 1, 1});
        proc = query_proc_named(joined, source.path, change.proc);
        to = module_at(joined, change.path);
        change.edit = edit_begin(joined, proc->module);
    }
    change.said = arena_format(&change.edit.arena, "%s '%s' to %s", moves ? "Moved" : "Copied",
                               change.proc, change.path);
    edit_transfer_proc(&change.edit, proc, to, moves, workspace->project.search.library);
    change_commit(workspace, &change);
    program_free(joined);
}

static void use_file(struct workspace *workspace, const char *path, const void *data)
{
    const enum file_purpose purpose = *(const enum file_purpose *)data;
    const struct module *module = take_in(workspace, path);
    if (!module)
        return;
    const struct store *store = project_file(&workspace->project, module->document->source.path);
    if (purpose != FILE_TO_OPEN)
        transfer(workspace, module, purpose == FILE_TO_MOVE_TO);
    else
        go_into(workspace, module);
    if (store && journal_is_open_elsewhere(&store->journal))
        workspace_say(workspace, TONE_ERROR, "%s is open elsewhere, in another editor",
                      store->path);
    saving_offer_leftovers(workspace);
}

/* It is beside the main file, unless it says otherwise. */
static void use_typed_file(struct workspace *workspace, const char *typed, const void *data)
{
    const char *main = project_main(&workspace->project)->path;
    const char *name = typed + path_folder_length(typed);
    struct text path = {0};
    text_format(&path, "%.*s%s%s", *typed == '/' ? 0 : (int)path_folder_length(main), main, typed,
                path_has_ending(name, ENDING) ? "" : ENDING);
    if (*name)
        use_file(workspace, path.bytes, data);
    else
        workspace_say(workspace, TONE_ERROR, "The file needs a name");
    text_free(&path);
}

/* The last item has no path. */
static void take_choice(struct workspace *workspace, const char *path, const void *data)
{
    if (*path) {
        use_file(workspace, path, data);
        return;
    }
    popup_prompt(workspace, "The file's name or path", "", NULL, use_typed_file);
    workspace->popup.data = arena_copy(&workspace->popup.arena, data, sizeof(enum file_purpose));
}

static void add_files(struct popup *popup, const struct project *project,
                      const struct module *except)
{
    struct arena *arena = &popup->arena;
    const char *main = project_main(project)->path;
    const int folder = (int)path_folder_length(main);
    for (size_t i = 0; i < project->program->modules.count; i++) {
        const struct module *module = project->program->modules.items[i];
        const char *path = arena_format(arena, "%s", module->document->source.path);
        if (module != except && project_owns(project, module))
            popup_add(popup,
                      (struct item){path + (strncmp(path, main, (size_t)folder) == 0 ? folder : 0),
                                    "in the project", .text = path});
    }
    const struct folder_listing listing =
        folder_list(arena, arena_format(arena, "%.*s.", folder, main));
    for (size_t i = 0; i < listing.names.count; i++) {
        const char *name = listing.names.items[i];
        const char *path = arena_format(arena, "%.*s%s", folder, main, name);
        if (*name != '.' && path_has_ending(name, ENDING) && !module_at(project->program, path))
            popup_add(popup, (struct item){name, .text = path, .rank = 1});
    }
}

EDIT_COMMAND(choose_file)
{
    static const char *const verbs[] = {"Open", "Move", "Copy"};
    const enum file_purpose purpose = (enum file_purpose)argument;
    struct popup *popup = purpose == FILE_TO_OPEN
                              ? popup_open(workspace, POPUP_MENU, "Open a file")
                              : popup_open(workspace, POPUP_MENU, "%s '%s' to", verbs[purpose],
                                           workspace->place.proc);
    popup->action = take_choice;
    popup->data = arena_copy(&popup->arena, &purpose, sizeof purpose);
    add_files(popup, &workspace->project,
              purpose == FILE_TO_OPEN ? NULL : workspace_module(workspace));
    popup_add(popup, (struct item){"new file, or another path", .text = "", .rank = 1});
    popup_refresh(workspace);
}
