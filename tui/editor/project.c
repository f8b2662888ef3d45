#include "tui/editor/project.h"

#include <assert.h>

const char *project_keep(struct project *project, const char *text)
{
    char *kept = map_get(&project->kept, text);
    if (!kept) {
        kept = arena_string(&project->arena, text, strlen(text));
        map_put(&project->arena, &project->kept, kept, kept);
    }
    return kept;
}

struct program *project_load(const struct project *project, const struct text *text)
{
    return program_load(project->store.path, text_string(text), text->length, &project->search);
}

static void list_procs_of(struct project *project, const struct program *program, bool only_main)
{
    for (size_t i = 0; i < program->procs.count; i++) {
        const struct proc *proc = program->procs.items[i];
        if (proc->role == PROC_WRITTEN && (!only_main || proc->module == program_main(program)))
            ARRAY_PUSH(&project->arena, &project->procs, (struct listed_proc){program, proc});
    }
}

void project_adopt(struct project *project, struct program *program)
{
    assert(program_main(program)->document->source.length == project->history.text.length);
    program_free(project->program);
    project->program = program;
    project->version++;
    project->procs.count = 0;
    list_procs_of(project, program, false);
    for (size_t i = 0; i < project->library.files.count; i++)
        if (!library_file_is_in(&project->library.files.items[i], program))
            list_procs_of(project, project->library.files.items[i].program, true);
}

bool project_is_edited(const struct project *project)
{
    return store_lacks(&project->store, &project->history.text);
}

void project_free(struct project *project)
{
    store_close(&project->store);
    history_free(&project->history);
    program_free(project->program);
    library_free(&project->library);
    arena_free(&project->arena);
}
