#include "tui/cli/dependencies.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

/* Those that were only looked for would have make build the output every time. */
static path_list list_sources(const struct job *job)
{
    path_list paths = {0};
    for (size_t i = 0; i < job->inputs.paths.count; i++) {
        const char *path = job->inputs.paths.items[i];
        if (strcmp(path, "/dev/stdin") != 0 && (access(path, F_OK) == 0 || strcmp(path, "-") == 0))
            ARRAY_PUSH(NULL, &paths, path);
    }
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
