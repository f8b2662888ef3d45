#include "src/io/mesh_files.h"

#include "src/base/memory.h"
#include "src/io/format.h"
#include "src/io/image_file.h"
#include "src/io/read_model.h"
#include "src/os/file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct loading {
    struct mesh_files *files;
    const char *path;
    enum file_form form;
    struct stop *stop;
    const struct colouring *colouring;
    struct mesh_file *file;
    struct text content;
    struct text companion_content;
    struct arena scratch;
};

struct mesh_files *mesh_files_new(size_t most_bytes)
{
    struct mesh_files *files = memory_zeroed(1, sizeof *files);
    files->budget.limit = most_bytes;
    geometry_init(&files->geometry, &files->budget);
    pthread_mutex_init(&files->lock, NULL);
    return files;
}

void mesh_files_free(struct mesh_files *files)
{
    if (!files)
        return;
    geometry_free(&files->geometry);
    pthread_mutex_destroy(&files->lock);
    free(files);
}

static struct hash stamp_of(const struct mesh_file *file)
{
    struct hasher hasher = hasher_start();
    for (size_t i = 0; i <= file->companions.count; i++) {
        struct stat status = {0};
        stat(i ? file->companions.items[i - 1] : file->path, &status);
        hasher_add_word(&hasher, (uint64_t)status.st_size);
        hasher_add_word(&hasher, (uint64_t)status.st_ctim.tv_sec);
        hasher_add_word(&hasher, (uint64_t)status.st_ctim.tv_nsec);
    }
    return hasher_finish(&hasher);
}

static void take_model(struct mesh_file *file, struct mesh_reading *reading)
{
    struct model model = model_joiner_finish(&reading->placed);
    if (reading->mesh.triangles.count + reading->segments.count > 0)
        model = reading_take_model(reading);
    else if (bounds_is_empty(&model.extent))
        file->error =
            arena_format(&reading->geometry->parts, "%s has no faces, lines or points", file->path);
    file->part = model_part(reading->geometry, &model);
}

static void read_file(struct loading *loading, struct mesh_file *file)
{
    static bool (*const readers[])(struct mesh_reading *) = {read_stl,  read_obj, read_ply,
                                                             read_gltf, read_3mf, read_gltf};
    struct arena *arena = &loading->files->geometry.parts;
    const enum mesh_format format = mesh_format_of(file->path);
    if (file->form == FILE_AS_MESH && format == MESH_UNKNOWN) {
        file->error = arena_format(
            arena,
            "cannot read '%s': a mesh file must end in .stl, .obj, .ply, .3mf, .glb or .gltf",
            file->path);
        return;
    }
    if (loading->colouring && format != MESH_PLY) {
        file->error =
            arena_format(arena, "'%s' has no properties to colour by; only a PLY has", file->path);
        return;
    }
    const int error =
        file_read_within(file->path, true, loading->files->budget.limit, &loading->content);
    if (error) {
        file->error = arena_format(arena, "cannot read '%s': %s", file->path, file_error(error));
        return;
    }
    if (file->form == FILE_AS_IMAGE) {
        const char *cause;
        file->bitmap = image_file_read(arena, text_string(&loading->content),
                                       loading->content.length, true, &cause);
        if (!file->bitmap)
            file->error = arena_format(arena, "cannot read '%s': %s", file->path, cause);
        return;
    }
    if (file->form == FILE_AS_BYTES) {
        file->length = loading->content.length;
        file->bytes = arena_string(arena, text_string(&loading->content), file->length);
        return;
    }
    struct mesh_reading reading = {scanner_start(&loading->scratch, file->path,
                                                 text_string(&loading->content),
                                                 loading->content.length),
                                   .buffer = &loading->companion_content,
                                   .stop = loading->stop,
                                   .colouring = loading->colouring,
                                   .mesh.arena = &loading->scratch,
                                   .geometry = &loading->files->geometry};
    model_joiner_start(&reading.placed, reading.geometry);
    const bool is_read = readers[format](&reading);
    text_free(&loading->content);
    memcpy(file->range, reading.range, sizeof file->range);
    if (is_read)
        take_model(file, &reading);
    else
        file->error = arena_format(arena, "%s", reading.scanner.error);
    for (size_t i = 0; i < reading.warnings.count; i++)
        ARRAY_PUSH(arena, &file->warnings, arena_format(arena, "%s", reading.warnings.items[i]));
    for (size_t i = 0; i < reading.companions.count; i++)
        ARRAY_PUSH(arena, &file->companions,
                   arena_format(arena, "%s", reading.companions.items[i]));
}

static void find_or_read(void *context)
{
    struct loading *loading = context;
    struct mesh_files *files = loading->files;
    struct arena *arena = &files->geometry.parts;
    const struct hash colouring = colouring_key(loading->colouring);
    for (size_t i = files->all.count; i-- > 0;) {
        loading->file = files->all.items[i];
        if (strcmp(loading->file->path, loading->path) == 0 &&
            loading->file->form == loading->form &&
            hash_equal(loading->file->colouring, colouring) &&
            hash_equal(loading->file->stamp, stamp_of(loading->file)))
            return;
    }
    struct mesh_file *file = ARENA_NEW(arena, struct mesh_file);
    file->path = arena_format(arena, "%s", loading->path);
    file->form = loading->form;
    file->colouring = colouring;
    read_file(loading, file);
    loading->file = NULL;
    if (stop_requested(loading->stop))
        return; /* faces may be missing */
    file->stamp = stamp_of(file);
    ARRAY_PUSH(arena, &files->all, file);
    loading->file = file;
}

const struct mesh_file *mesh_files_get(struct mesh_files *files, const char *path,
                                       enum file_form form, struct stop *stop)
{
    return mesh_files_get_coloured(files, path, form, NULL, stop);
}

const struct mesh_file *mesh_files_get_coloured(struct mesh_files *files, const char *path,
                                                enum file_form form,
                                                const struct colouring *colouring,
                                                struct stop *stop)
{
    static const struct mesh_file too_large = {
        .error = "the file needs more memory than the budget (--memory) or the system allows"};
    struct loading loading = {files, path, form, stop, colouring, .scratch.budget = &files->budget};
    pthread_mutex_lock(&files->lock);
    const bool finished = memory_guard(find_or_read, &loading);
    pthread_mutex_unlock(&files->lock);
    text_free(&loading.content);
    text_free(&loading.companion_content);
    arena_free(&loading.scratch);
    return finished ? loading.file : &too_large;
}
