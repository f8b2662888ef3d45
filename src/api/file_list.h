/* The files that a run depends on: for --deps, for reloading, and to keep outputs off them. */
#ifndef CORBEL_API_FILE_LIST_H
#define CORBEL_API_FILE_LIST_H

#include "src/check/program.h"

/* Each path once, as it was given. Some may be missing. A zeroed list is empty. */
struct file_list {
    struct arena arena;
    ARRAY(const char *) paths;
    struct map known;
};

/* Copies the path. */
void file_list_add(struct file_list *list, const char *path);
void file_list_add_all(struct file_list *list, const struct file_list *other);
void file_list_add_program(struct file_list *list, const struct program *program);

/* With their companions, in the order of their names. It waits for one that is being read. */
void file_list_add_meshes(struct file_list *list, struct mesh_files *files);

/* The listed path whose content writing to this one would replace, by whatever name or link; or
 * NULL. */
const char *file_list_find(const struct file_list *list, const char *path);

void file_list_free(struct file_list *list);

/* Whether they name one entry of one folder, with no link between them. */
bool paths_are_same_name(const char *first, const char *second);

#endif
