#include "tui/cli/dependencies.h"

#include <stdlib.h>
#include <string.h>

typedef ARRAY(const char *) path_list;

/* False if make has no way to spell it. */
static bool add_word(struct text *out, const char *path, bool is_target)
{
    for (const char *at = path; *at; at++) {
        if (*at == '$')
            text_add(out, "$");
        else if (strchr(" #:*?[", *at) || (*at == '%' && is_target))
            text_add(out, "\\");
        text_append(out, at, 1);
    }
    return !strpbrk(path, "\n\r\t\\;=|()");
}

static int compare_paths(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static path_list list_sources(const struct job *job)
{
    path_list paths = {0};
    for (size_t i = 0; i < job->program->modules.count && !job->shows_mesh; i++)
        ARRAY_PUSH(NULL, &paths, job->program->modules.items[i]->document->source.path);
    for (size_t i = 0; job->film.scene && i < job->film.scene->caches.count; i++)
        ARRAY_PUSH(NULL, &paths, job->film.scene->caches.items[i]);
    const size_t procedure_files = paths.count;
    for (size_t i = 0; i < job->files->all.count; i++) {
        const struct mesh_file *file = job->files->all.items[i];
        ARRAY_PUSH(NULL, &paths, file->path);
        for (size_t k = 0; k < file->companions.count; k++)
            ARRAY_PUSH(NULL, &paths, file->companions.items[k]);
    }
    /* Meshes are read in whatever order the threads come to them. */
    if (paths.count > procedure_files)
        qsort(paths.items + procedure_files, paths.count - procedure_files, sizeof *paths.items,
              compare_paths);
    return paths;
}

/* Each source also gets an empty rule, so that make goes on when one is no longer there. */
enum status write_dependencies(const struct job *job)
{
    const path_list paths = list_sources(job);
    struct text out = {0};
    const char *unspelt = add_word(&out, job->options->output, true) ? NULL : job->options->output;
    text_add(&out, ":");
    for (size_t i = 0; i < paths.count; i++) {
        text_add(&out, " \\\n  ");
        unspelt = add_word(&out, paths.items[i], false) ? unspelt : paths.items[i];
    }
    for (size_t i = 1; i < paths.count; i++) {
        text_add(&out, "\n\n");
        add_word(&out, paths.items[i], true);
        text_add(&out, ":");
    }
    text_add(&out, "\n");
    free(paths.items);
    if (!unspelt)
        return write_and_free(job->options->dependency_file, &out);
    text_free(&out);
    return report_error(STATUS_FAULT, "--deps: make cannot take the name '%s'", unspelt);
}
