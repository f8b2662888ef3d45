#include "tui/editor/watch.h"

#include "src/base/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define USUAL_SECONDS 0.2
#define LONGEST_SECONDS 3.0

/* Many files or a slow server get fewer looks, so that they take no more of the time than this. */
#define BUSY_SHARE 0.01

/* Other editors save in several steps. */
#define SETTLE_SECONDS 0.03

/* It has no padding, so it is compared as bytes. */
struct stamp {
    int64_t error;
    int64_t inode;
    int64_t size;
    int64_t changed[2]; /* in seconds and nanoseconds */
    int64_t modified[2];
};

struct watched {
    const char *path;
    uint32_t kind;
    struct stamp stamp;
    bool is_settling;
};

static struct stamp stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (struct stamp){.error = errno};
    if (!S_ISREG(status.st_mode)) /* such as a pipe, whose writer would notice an opening */
        return (struct stamp){.error = EINVAL};
    /* NFS answers from a cache that may be a minute old, but opening a file renews that. */
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return (struct stamp){.error = errno};
    fstat(descriptor, &status);
    close(descriptor);
    return (struct stamp){0,
                          (int64_t)status.st_ino,
                          status.st_size,
                          {status.st_ctim.tv_sec, status.st_ctim.tv_nsec},
                          {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}};
}

struct watch watch_begin(void)
{
    return (struct watch){.began = time(NULL)};
}

void watch_free(struct watch *watch)
{
    arena_free(&watch->arena);
}

void watch_add(struct watch *watch, const char *path, uint32_t kind)
{
    if (map_get(&watch->by_path, path))
        return;
    struct watched *file = ARENA_NEW(&watch->arena, struct watched);
    *file =
        (struct watched){arena_format(&watch->arena, "%s", path), kind, .stamp = stamp_of(path)};
    file->is_settling = file->stamp.changed[0] >= watch->began;
    map_put(&watch->arena, &watch->by_path, file->path, file);
    ARRAY_PUSH(&watch->arena, &watch->files, file);
}

void watch_look(struct watch *watch, double now)
{
    if (now < watch->look_at)
        return;
    bool is_settling = false;
    for (size_t i = 0; i < watch->files.count; i++) {
        struct watched *file = watch->files.items[i];
        const struct stamp stamp = stamp_of(file->path);
        const bool is_same = memcmp(&stamp, &file->stamp, sizeof stamp) == 0;
        if (is_same && file->is_settling)
            watch->changed |= file->kind;
        file->stamp = stamp;
        file->is_settling = !is_same;
        is_settling = is_settling || !is_same;
    }
    const double end = clock_seconds();
    const double rest = CLAMP((end - now) / BUSY_SHARE, USUAL_SECONDS, LONGEST_SECONDS);
    watch->look_at = end + (is_settling ? SETTLE_SECONDS : rest);
}
