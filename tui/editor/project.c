#include "tui/editor/project.h"

#include "src/os/file.h"

#include <assert.h>
#include <errno.h>
#include <unistd.h>

const char *project_keep(struct project *project, const char *text)
{
    char *kept = map_get(&project->kept, text);
    if (!kept) {
        kept = arena_string(&project->arena, text, strlen(text));
        map_put(&project->arena, &project->kept, kept, kept);
    }
    return kept;
}

struct store *project_add_file(struct project *project)
{
    ARRAY_PUSH(&project->arena, &project->files, ARENA_NEW(&project->arena, struct store));
    return ARRAY_LAST(&project->files);
}

struct store *project_file(const struct project *project, const char *path)
{
    for (size_t i = 0; i < project->files.count; i++)
        if (strcmp(project->files.items[i]->path, path) == 0)
            return project->files.items[i];
    return NULL;
}

struct store *project_open(struct project *project, const struct source *source)
{
    struct store *store = project_file(project, source->path);
    if (store)
        return store;
    /* It joins the files only when whole, since they are journalled if memory runs out. */
    struct store opened;
    store_open_read(&opened, &project->locks, project_keep(project, source->path), source);
    store = project_add_file(project);
    *store = opened;
    return store;
}

source_list project_sources(const struct project *project, struct arena *arena, source_list changed)
{
    source_list sources = {0};
    for (size_t i = 0; i < project->files.count; i++) {
        const struct store *store = project->files.items[i];
        ARRAY_PUSH(
            arena, &sources,
            (struct source){store->path, text_string(&store->text), (uint32_t)store->text.length});
    }
    for (size_t i = 0; i < changed.count; i++) {
        size_t at = 0;
        while (at < sources.count && strcmp(sources.items[at].path, changed.items[i].path) != 0)
            at++;
        if (at < sources.count)
            sources.items[at] = changed.items[i];
        else
            ARRAY_PUSH(arena, &sources, changed.items[i]);
    }
    return sources;
}

struct program *project_load(const struct project *project, source_list changed)
{
    struct arena arena = {0};
    const source_list sources = project_sources(project, &arena, changed);
    const struct source *main = sources.items;
    struct search_path search = project->search;
    search.open = main + 1;
    search.open_count = sources.count - 1;
    struct program *program = program_load(main->path, main->text, main->length, &search);
    arena_free(&arena);
    return program;
}

static bool is_installed(const struct project *project, const struct module *module)
{
    char library[PATH_MAX];
    return module->real_path && project->search.library &&
           path_resolve(project->search.library, library) &&
           strncmp(module->real_path, library, strlen(library)) == 0 &&
           module->real_path[strlen(library)] == '/';
}

bool project_owns(const struct project *project, const struct module *module)
{
    const struct module *main = program_main(project->program);
    return module == main || !is_installed(project, module) || is_installed(project, main);
}

bool project_may_edit(const struct project *project, const struct module *module)
{
    const char *path = module->document->source.path;
    return project_file(project, path) ||
           (project_owns(project, module) && (access(path, W_OK) == 0 || errno == ENOENT));
}

static void list_procs_of(struct project *project, const struct program *program,
                          const struct module *module)
{
    for (size_t i = 0; i < program->procs.count; i++) {
        const struct proc *proc = program->procs.items[i];
        if (proc->role == PROC_WRITTEN && proc->module == module)
            ARRAY_PUSH(&project->arena, &project->procs, (struct listed_proc){program, proc});
    }
}

static void list_used_procs(struct project *project, bool owned)
{
    const struct program *program = project->program;
    for (size_t i = 0; i < program->modules.count; i++)
        if (project_owns(project, program->modules.items[i]) == owned)
            list_procs_of(project, program, program->modules.items[i]);
}

void project_adopt(struct project *project, struct program *program)
{
    assert(program_main(program)->document->source.length == project_main(project)->text.length);
    program_free(project->program);
    project->program = program;
    project->version++;
    project->procs.count = 0;
    list_used_procs(project, true);
    project->own_count = project->procs.count;
    list_used_procs(project, false);
    for (size_t i = 0; i < project->library.files.count; i++) {
        const struct library_file *file = &project->library.files.items[i];
        if (!library_file_is_in(file, program))
            list_procs_of(project, file->program, program_main(file->program));
    }
}

bool project_is_edited(const struct project *project)
{
    for (size_t i = 0; i < project->files.count; i++)
        if (store_lacks(project->files.items[i]))
            return true;
    return false;
}

void project_free(struct project *project)
{
    for (size_t i = 0; i < project->files.count; i++)
        store_close(project->files.items[i]);
    journal_locks_close(&project->locks);
    history_free(&project->history);
    program_free(project->program);
    library_free(&project->library);
    arena_free(&project->arena);
}
