#include "src/io/mesh_files.h"

#include "src/base/memory.h"
#include "src/io/format.h"
#include "src/io/read.h"
#include "src/mesh/crease.h"
#include "src/mesh/patches.h"
#include "src/os/file.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Each takes a mesh of its own, so beyond these a file's colours are opaque. */
enum { MOST_TRANSLUCENT_COLOURS = 64 };

struct loading {
    struct mesh_files *files;
    const char *path;
    struct mesh_file *file;
    struct text content;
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

static struct look look_of_reading(uint32_t rgba)
{
    return rgba ? look_painted(rgba) : look_unpainted();
}

/* Triangles of one class can be in one mesh. */
static uint32_t class_of(uint32_t rgba)
{
    return rgba_is_opaque(rgba) ? UINT32_MAX : rgba;
}

/* Adds the triangles of the first one's class, and takes them out of the mesh. */
static void add_class(struct model_joiner *joiner, struct mesh *mesh)
{
    struct triangle *triangles = mesh->triangles.items;
    const uint32_t rgba = triangles[0].rgba;
    struct mesh part = *mesh;
    part.triangles.count = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const struct triangle triangle = triangles[i];
        if (class_of(triangle.rgba) != class_of(rgba))
            continue;
        part.has_colours = part.has_colours || triangle.rgba != rgba;
        triangles[i] = triangles[part.triangles.count];
        triangles[part.triangles.count++] = triangle;
    }
    const struct model model =
        mesh_model(joiner->geometry, &part, &(struct primitive){.look = look_of_reading(rgba)});
    model_joiner_add(joiner, &model);
    mesh->triangles.items += part.triangles.count;
    mesh->triangles.count -= part.triangles.count;
}

static struct part *part_of_reading(struct geometry *geometry, struct mesh_reading *reading)
{
    struct mesh *mesh = &reading->mesh;
    struct model_joiner joiner;
    model_joiner_start(&joiner, geometry);
    for (size_t i = 0; i < reading->segments.count; i++) {
        const struct segment segment = reading->segments.items[i];
        const struct model line = model_line(geometry, mesh->points.items[segment.ends[0]],
                                             mesh->points.items[segment.ends[1]]);
        line.run->look = look_of_reading(segment.rgba);
        model_joiner_add(&joiner, &line);
    }
    mesh_weld(mesh);
    mesh->two_sided = !mesh_is_solid(mesh);
    mesh_crease(mesh, USUAL_CREASE);
    for (int classes = 0; mesh->triangles.count > 0; classes++) {
        for (size_t i = 0; classes == MOST_TRANSLUCENT_COLOURS && i < mesh->triangles.count; i++)
            mesh->triangles.items[i].rgba |= mesh->triangles.items[i].rgba ? 0xff000000 : 0;
        add_class(&joiner, mesh);
    }
    const struct model model = model_joiner_finish(&joiner);
    return model_part(geometry, &model);
}

static const char *stamp_of(struct arena *arena, const struct mesh_file *file)
{
    const char *stamp = "";
    for (size_t i = 0; i <= file->companions.count; i++) {
        struct stat status = {0};
        stat(i ? file->companions.items[i - 1] : file->path, &status);
        stamp = arena_format(arena, "%s %lld %lld.%ld", stamp, (long long)status.st_size,
                             (long long)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    }
    return stamp;
}

static void read_file(struct loading *loading, struct mesh_file *file)
{
    static bool (*const readers[])(struct mesh_reading *) = {read_stl, read_obj, read_ply};
    struct arena *arena = &loading->files->geometry.parts;
    const enum mesh_format format = mesh_format_of(file->path);
    if (!mesh_format_is_read(format)) {
        file->error = arena_format(
            arena, "cannot read '%s': a mesh file must end in .stl, .obj or .ply", file->path);
        return;
    }
    const int error =
        file_read_within(file->path, true, loading->files->budget.limit, &loading->content);
    if (error) {
        file->error = arena_format(arena, "cannot read '%s': %s", file->path, file_error(error));
        return;
    }
    struct mesh_reading reading = {scanner_start(&loading->scratch, file->path,
                                                 text_string(&loading->content),
                                                 loading->content.length),
                                   .mesh.arena = &loading->scratch};
    const bool is_read = readers[format](&reading);
    text_free(&loading->content);
    for (size_t i = 0; i < reading.warnings.count; i++)
        ARRAY_PUSH(arena, &file->warnings, arena_format(arena, "%s", reading.warnings.items[i]));
    for (size_t i = 0; i < reading.companions.count; i++)
        ARRAY_PUSH(arena, &file->companions,
                   arena_format(arena, "%s", reading.companions.items[i]));
    if (!is_read)
        file->error = arena_format(arena, "%s", reading.scanner.error);
    else if (reading.mesh.triangles.count + reading.segments.count == 0)
        file->error = arena_format(arena, "%s has no faces or lines%s", file->path,
                                   reading.mesh.points.count ? ", only points" : "");
    else
        file->part = part_of_reading(&loading->files->geometry, &reading);
}

static void find_or_read(void *context)
{
    struct loading *loading = context;
    struct mesh_files *files = loading->files;
    struct arena *arena = &files->geometry.parts;
    for (size_t i = files->all.count; i-- > 0;) {
        loading->file = files->all.items[i];
        if (strcmp(loading->file->path, loading->path) == 0 &&
            strcmp(loading->file->stamp, stamp_of(&loading->scratch, loading->file)) == 0)
            return;
    }
    struct mesh_file *file = ARENA_NEW(arena, struct mesh_file);
    file->path = arena_format(arena, "%s", loading->path);
    read_file(loading, file);
    file->stamp = stamp_of(arena, file);
    ARRAY_PUSH(arena, &files->all, file);
    loading->file = file;
}

const struct mesh_file *mesh_files_get(struct mesh_files *files, const char *path)
{
    static const struct mesh_file too_large = {
        .error = "the mesh file needs more memory than the budget (--memory) or the system allows"};
    struct loading loading = {files, path, .scratch.budget = &files->budget};
    pthread_mutex_lock(&files->lock);
    const bool finished = memory_guard(find_or_read, &loading);
    pthread_mutex_unlock(&files->lock);
    text_free(&loading.content);
    arena_free(&loading.scratch);
    return finished ? loading.file : &too_large;
}
