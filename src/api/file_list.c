#include "src/api/file_list.h"

#include "src/base/memory.h"
#include "src/os/file.h"
#include "src/os/folder.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

void file_list_add(struct file_list *list, const char *path)
{
    if (map_get(&list->known, path))
        return;
    char *copy = arena_string(&list->arena, path, strlen(path));
    ARRAY_PUSH(&list->arena, &list->paths, copy);
    map_put(&list->arena, &list->known, copy, copy);
}

void file_list_add_all(struct file_list *list, const struct file_list *other)
{
    for (size_t i = 0; i < other->paths.count; i++)
        file_list_add(list, other->paths.items[i]);
}

void file_list_add_program(struct file_list *list, const struct program *program)
{
    for (size_t i = 0; i < program->modules.count; i++)
        file_list_add(list, program->modules.items[i]->document->source.path);
}

struct mesh_listing {
    struct file_list *list;
    const struct mesh_files *files;
};

static void list_meshes(void *context)
{
    const struct mesh_listing *listing = context;
    for (size_t i = 0; i < listing->files->all.count; i++) {
        const struct mesh_file *file = listing->files->all.items[i];
        file_list_add(listing->list, file->path);
        for (size_t k = 0; k < file->companions.count; k++)
            file_list_add(listing->list, file->companions.items[k]);
    }
}

void file_list_add_meshes(struct file_list *list, struct mesh_files *files)
{
    const size_t known = list->paths.count;
    pthread_mutex_lock(&files->lock);
    const bool is_listed = memory_guard(list_meshes, &(struct mesh_listing){list, files});
    pthread_mutex_unlock(&files->lock);
    if (!is_listed)
        memory_fail();
    /* Meshes are read in whatever order the threads come to them. */
    if (list->paths.count > known)
        qsort(list->paths.items + known, list->paths.count - known, sizeof *list->paths.items,
              compare_paths);
}

static bool is_same_inode(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool stat_folder_of(const char *path, struct stat *status)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)path_folder_length(path), path);
    return stat(folder, status) == 0;
}

bool paths_are_same_name(const char *first, const char *second)
{
    struct stat a;
    struct stat b;
    return strcmp(first + path_folder_length(first), second + path_folder_length(second)) == 0 &&
           stat_folder_of(first, &a) && stat_folder_of(second, &b) && is_same_inode(&a, &b);
}

/* Where a file that is not there would be made. */
static void follow_links(const char *path, char end[PATH_MAX])
{
    snprintf(end, PATH_MAX, "%s", path);
    char target[PATH_MAX];
    ssize_t length;
    for (int i = 0; i < MOST_LINKS && (length = readlink(end, target, sizeof target)) > 0; i++) {
        const size_t folder = target[0] == '/' ? 0 : path_folder_length(end);
        snprintf(end + folder, PATH_MAX - folder, "%.*s", (int)length, target);
    }
}

const char *file_list_find(const struct file_list *list, const char *path)
{
    struct stat own;
    const bool exists = stat(path, &own) == 0;
    if (exists && !S_ISREG(own.st_mode))
        return NULL;
    char end[PATH_MAX];
    follow_links(path, end);
    for (size_t i = 0; i < list->paths.count; i++) {
        const char *listed = list->paths.items[i];
        struct stat other;
        char other_end[PATH_MAX];
        if (stat(listed, &other) == 0) {
            if (exists && is_same_inode(&own, &other))
                return listed;
            continue;
        }
        follow_links(listed, other_end);
        if (paths_are_same_name(end, other_end))
            return listed;
    }
    return NULL;
}

void file_list_free(struct file_list *list)
{
    arena_free(&list->arena);
    *list = (struct file_list){0};
}
