#include "src/check/library.h"

#include "src/os/file.h"
#include "src/os/folder.h"

#define ENDING ".corbel"

static void add_file(struct library *library, const struct search_path *search, const char *path)
{
    struct text content = {0};
    if (file_read(path, true, &content) == 0) {
        const char *name = path + path_folder_length(path);
        ARRAY_PUSH(&library->arena, &library->files,
                   (struct library_file){
                       arena_format(&library->arena, "%s", path + strlen(search->library) + 1),
                       arena_string(&library->arena, name, strlen(name) - strlen(ENDING)),
                       program_load(path, text_string(&content), content.length, search)});
    }
    text_free(&content);
}

static void add_folder(struct library *library, const struct search_path *search, const char *name)
{
    const char *folder = arena_format(&library->arena, "%s/%s", search->library, name);
    const struct folder_listing listing = folder_list(&library->arena, folder);
    for (size_t i = 0; i < listing.names.count; i++) {
        const char *file = listing.names.items[i];
        if (file[0] != '.' && path_has_ending(file, ENDING))
            add_file(library, search, arena_format(&library->arena, "%s/%s", folder, file));
    }
}

struct library library_load(const struct search_path *search)
{
    struct library library = {0};
    if (!search->library)
        return library;
    add_folder(&library, search, "std");
    add_folder(&library, search, "examples");
    add_file(&library, search,
             arena_format(&library.arena, "%s/city/city" ENDING, search->library));
    return library;
}

void library_free(struct library *library)
{
    for (size_t i = 0; i < library->files.count; i++)
        program_free(library->files.items[i].program);
    arena_free(&library->arena);
}

bool library_file_is_in(const struct library_file *file, const struct program *program)
{
    const char *path = program_main(file->program)->real_path;
    for (size_t i = 0; path && i < program->modules.count; i++) {
        const char *other = program->modules.items[i]->real_path;
        if (other && strcmp(path, other) == 0)
            return true;
    }
    return false;
}
