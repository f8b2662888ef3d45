#include "src/os/packed.h"

#include "src/base/memory.h"

#include <limits.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { WITH_GZIP_HEADER = 16 };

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

void packed_read(const struct packed_file *file, struct text *content)
{
    z_stream stream = {.next_in = file->gzipped,
                       .avail_in = (uInt)file->gzipped_length,
                       .next_out = (Bytef *)text_reserve(content, file->length),
                       .avail_out = (uInt)file->length};
    if (inflateInit2(&stream, MAX_WBITS + WITH_GZIP_HEADER) != Z_OK)
        memory_fail();
    const int result = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (result != Z_STREAM_END)
        memory_fail();
    text_set_length(content, content->length + file->length);
}
