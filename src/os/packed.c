#include "src/os/packed.h"

#include <limits.h>
#include <string.h>

/* Without doubled slashes, "." and "..". The result is no longer than the path. */
static void simplify(const char *path, char *simple)
{
    size_t length = 0;
    simple[0] = '\0';
    while (*(path += strspn(path, "/"))) {
        const size_t step = strcspn(path, "/");
        if (step == 2 && strncmp(path, "..", 2) == 0) {
            const char *slash = strrchr(simple, '/');
            length = slash ? (size_t)(slash - simple) : 0;
        } else if (step != 1 || path[0] != '.') {
            if (length > 0)
                simple[length++] = '/';
            memcpy(simple + length, path, step);
            length += step;
        }
        simple[length] = '\0';
        path += step;
    }
}

const struct packed_file *packed_find(const char *path)
{
    char simple[PATH_MAX];
    if (strncmp(path, PACKED_FOLDER, strlen(PACKED_FOLDER)) != 0 || strlen(path) >= sizeof simple)
        return NULL;
    simplify(path, simple);
    for (const struct packed_file *file = packed_files; file->path; file++)
        if (strcmp(file->path, simple) == 0)
            return file;
    return NULL;
}
