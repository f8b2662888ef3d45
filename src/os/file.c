#include "src/os/file.h"

#include "src/os/packed.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_STEP = 64 << 10, NOT_REGULAR = -2, TOO_LARGE = -3 };

static int read_all(int descriptor, size_t most_bytes, struct text *content)
{
    for (;;) {
        const ssize_t count = read(descriptor, text_reserve(content, READ_STEP), READ_STEP);
        if (count <= 0)
            return count < 0 ? errno : 0;
        text_set_length(content, content->length + (size_t)count);
        if (content->length > most_bytes)
            return ENOMEM;
    }
}

int file_open(const char *path, bool regular_only, int *descriptor)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return errno;
    if (S_ISDIR(status.st_mode))
        return EISDIR;
    if (regular_only && !S_ISREG(status.st_mode))
        return NOT_REGULAR;
    *descriptor = open(path, O_RDONLY | O_CLOEXEC);
    return *descriptor < 0 ? errno : 0;
}

int file_read_within(const char *path, bool regular_only, size_t most_bytes, struct text *content)
{
    const struct packed_file *packed = packed_find(path);
    if (packed) {
        packed_read(packed, content);
        return 0;
    }
    int descriptor = -1;
    int error = file_open(path, regular_only, &descriptor);
    if (error)
        return error;
    error = read_all(descriptor, most_bytes, content);
    close(descriptor);
    return error;
}

int file_read(const char *path, bool regular_only, struct text *content)
{
    const int error = file_read_within(path, regular_only, FILE_MAX_BYTES, content);
    return error == ENOMEM ? TOO_LARGE : error;
}

const char *file_error(int error)
{
    if (error == FILE_HAS_SHRUNK)
        return "It became shorter while it was read";
    if (error == NOT_REGULAR)
        return "Not a regular file";
    return error == TOO_LARGE ? "Larger than 256 MiB" : strerror(error);
}

bool path_resolve(const char *path, char resolved[PATH_MAX])
{
    const struct packed_file *packed = packed_find(path);
    if (!packed)
        return realpath(path, resolved);
    snprintf(resolved, PATH_MAX, "%s", packed->path);
    return true;
}

bool path_has_ending(const char *path, const char *ending)
{
    const size_t length = strlen(path);
    const size_t ending_length = strlen(ending);
    return length >= ending_length && strcasecmp(path + length - ending_length, ending) == 0;
}

size_t path_stem_length(const char *path, const char *ending)
{
    return strlen(path) - (path_has_ending(path, ending) ? strlen(ending) : 0);
}

size_t path_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}
