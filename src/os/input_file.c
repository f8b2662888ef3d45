#include "src/os/input_file.h"

#include "src/base/pages.h"
#include "src/os/packed.h"

#include <assert.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

int input_file_open(struct input_file *file, const char *path, size_t most_bytes)
{
    const struct packed_file *packed = packed_find(path);
    if (packed) {
        packed_read(packed, &file->unpacked);
        file->length = file->unpacked.length;
        return 0;
    }
    const int error = file_open(path, true, &file->descriptor);
    if (error)
        return error;
    file->has_descriptor = true;
    const off_t length = lseek(file->descriptor, 0, SEEK_END);
    if (length < 0)
        return errno;
    file->length = (size_t)length;
    return (uint64_t)length > most_bytes ? ENOMEM : 0;
}

void input_file_close(struct input_file *file)
{
    if (file->has_descriptor)
        close(file->descriptor);
    text_free(&file->unpacked);
    *file = (struct input_file){0};
}

int input_file_read(const struct input_file *file, size_t offset, size_t count, void *bytes)
{
    assert(offset + count <= file->length);
    if (!file->has_descriptor) {
        memcpy(bytes, text_string(&file->unpacked) + offset, count);
        return 0;
    }
    for (size_t done = 0; done < count;) {
        const ssize_t some =
            pread(file->descriptor, (char *)bytes + done, count - done, (off_t)(offset + done));
        if (some <= 0)
            return some < 0 ? errno : FILE_HAS_SHRUNK;
        done += (size_t)some;
    }
    return 0;
}

struct copying {
    const struct input_file *file;
    char *bytes;
    atomic_int error;
};

static void copy_range(void *context, struct range range)
{
    struct copying *copying = context;
    const int error = input_file_read(copying->file, range.first, range.end - range.first,
                                      copying->bytes + range.first);
    if (error)
        atomic_store(&copying->error, error);
}

int input_file_read_all(const struct input_file *file, struct crew crew, struct arena *arena,
                        const char **bytes)
{
    struct copying copying = {
        file, arena_push(arena, file->length / ARENA_ALIGN * ARENA_ALIGN + ARENA_ALIGN), 0};
    copying.bytes[file->length] = '\0';
    *bytes = copying.bytes;
    if (!crew_for(crew, file->length, PAGES_HUGE, copy_range, &copying))
        return ECANCELED;
    return atomic_load(&copying.error);
}
