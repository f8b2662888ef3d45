#include "src/os/folder.h"

#include "src/base/memory.h"
#include "src/os/file.h"
#include "src/os/packed.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct folder_reading {
    struct arena *arena;
    DIR *folder;
    struct folder_listing *listing;
};

static void read_names(void *context)
{
    const struct folder_reading *reading = context;
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(reading->folder);
        if (!entry)
            break;
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            ARRAY_PUSH(reading->arena, &reading->listing->names,
                       arena_format(reading->arena, "%s", entry->d_name));
    }
    reading->listing->error = errno;
}

static void list_on_disk(struct arena *arena, const char *path, struct folder_listing *listing)
{
    struct folder_reading reading = {arena, opendir(path), listing};
    if (!reading.folder) {
        listing->error = errno;
        return;
    }
    const bool has_room = memory_guard(read_names, &reading);
    closedir(reading.folder);
    if (!has_room)
        memory_fail();
}

int compare_paths(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

struct folder_listing folder_list(struct arena *arena, const char *path)
{
    struct folder_listing listing = {0};
    const size_t length = strlen(path);
    for (const struct packed_file *file = packed_files; file->path; file++)
        if (path_folder_length(file->path) == length + 1 && strncmp(file->path, path, length) == 0)
            ARRAY_PUSH(arena, &listing.names, file->path + length + 1);
    if (listing.names.count == 0)
        list_on_disk(arena, path, &listing);
    if (listing.names.count > 1)
        qsort(listing.names.items, listing.names.count, sizeof *listing.names.items, compare_paths);
    return listing;
}
