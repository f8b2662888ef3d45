#include "src/io/mesh_files.h"

#include "src/base/memory.h"
#include "src/io/format.h"
#include "src/io/image_file.h"
#include "src/io/read_model.h"
#include "src/io/sketch.h"
#include "src/os/file_stamp.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A smaller file is read about as soon as it is sketched. */
enum { LARGE_BYTES = 16 << 20 };

struct loading {
    struct mesh_files *files;
    const char *path;
    enum file_form form;
    struct crew crew;
    const struct colouring *colouring;
    struct mesh_file *file;
    struct text content;
    struct input_file input;
    struct arena bytes;
    struct arena passing;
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

static void fail_to_read(struct arena *arena, struct mesh_file *file, const char *cause)
{
    file->error = arena_format(arena, "cannot read '%s': %s", file->path, cause);
}

static bool sketch(struct mesh_reading *reading, enum mesh_format format)
{
    struct point_layout layout;
    const bool is_located = (format == MESH_STL && locate_stl_points(reading, &layout)) ||
                            (format == MESH_OBJ && locate_obj_points(reading, &layout)) ||
                            (format == MESH_PLY && locate_ply_points(reading, &layout));
    if (!is_located)
        return reading_fail(reading, "it cannot be sketched");
    sketch_points(reading, &layout);
    return true;
}

static bool read_or_sketch(struct mesh_files *files, struct mesh_reading *reading,
                           enum mesh_format format)
{
    static bool (*const readers[])(struct mesh_reading *) = {read_stl,  read_obj, read_ply,
                                                             read_gltf, read_3mf, read_gltf};
    if (reading->file->length >= LARGE_BYTES) {
        if (files->makes_sketches)
            return sketch(reading, format);
        atomic_store(&files->large_read_at, clock_seconds());
    }
    return (format == MESH_STL || reading_load_all(reading)) && readers[format](reading);
}

static void read_mesh(struct loading *loading, struct mesh_file *file, enum mesh_format format)
{
    struct arena *arena = &loading->files->geometry.parts;
    const int error = input_file_open(&loading->input, file->path, loading->files->budget.limit);
    if (error) {
        fail_to_read(arena, file, file_error(error));
        return;
    }
    struct mesh_reading reading = {scanner_start(&loading->scratch, file->path, "", 0),
                                   .buffer = &loading->content,
                                   .crew = loading->crew,
                                   .file = &loading->input,
                                   .passing = &loading->passing,
                                   .content = &loading->bytes,
                                   .colouring = loading->colouring,
                                   .mesh.arena = &loading->scratch,
                                   .geometry = &loading->files->geometry};
    model_joiner_start(&reading.placed, reading.geometry);
    const bool is_read = read_or_sketch(loading->files, &reading, format);
    arena_free(&loading->bytes);
    arena_free(&loading->passing);
    if (stop_requested(loading->crew.stop))
        return;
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

static void read_other(struct loading *loading, struct mesh_file *file)
{
    struct arena *arena = &loading->files->geometry.parts;
    const struct text *content = &loading->content;
    const int error =
        file_read_within(file->path, true, loading->files->budget.limit, &loading->content);
    if (error) {
        fail_to_read(arena, file, file_error(error));
    } else if (file->form == FILE_AS_IMAGE) {
        const char *cause;
        file->bitmap = image_file_read(arena, text_string(content), content->length, true, &cause);
        if (!file->bitmap)
            fail_to_read(arena, file, cause);
    } else {
        file->length = content->length;
        file->bytes = arena_string(arena, text_string(content), file->length);
    }
}

static void read_file(struct loading *loading, struct mesh_file *file)
{
    struct arena *arena = &loading->files->geometry.parts;
    const enum mesh_format format = mesh_format_of(file->path);
    if (file->form != FILE_AS_MESH)
        read_other(loading, file);
    else if (format == MESH_UNKNOWN)
        fail_to_read(arena, file, "a mesh file must end in .stl, .obj, .ply, .3mf, .glb or .gltf");
    else if (loading->colouring && format != MESH_PLY)
        file->error =
            arena_format(arena, "'%s' has no properties to colour by; only a PLY has", file->path);
    else
        read_mesh(loading, file, format);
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
    const struct file_stamp before = file_stamp_of(file->path);
    read_file(loading, file);
    loading->file = NULL;
    if (stop_requested(loading->crew.stop))
        return;                              /* faces may be missing */
    if (file_has_stamp(file->path, &before)) /* otherwise it is read again when next asked for */
        file->stamp = stamp_of(file);
    ARRAY_PUSH(arena, &files->all, file);
    loading->file = file;
}

const struct mesh_file *mesh_files_get(struct mesh_files *files, const char *path,
                                       enum file_form form, const struct colouring *colouring,
                                       struct crew crew)
{
    static const struct mesh_file too_large = {
        .error = "the file needs more memory than the budget (--memory) or the system allows"};
    struct loading loading = {files,
                              path,
                              form,
                              crew,
                              colouring,
                              .passing.budget = &files->budget,
                              .scratch.budget = &files->budget};
    pthread_mutex_lock(&files->lock);
    const bool finished = memory_guard(find_or_read, &loading);
    pthread_mutex_unlock(&files->lock);
    text_free(&loading.content);
    input_file_close(&loading.input);
    arena_free(&loading.bytes);
    arena_free(&loading.passing);
    arena_free(&loading.scratch);
    return finished ? loading.file : &too_large;
}
