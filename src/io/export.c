#include "src/io/export.h"

#include "src/base/memory.h"
#include "src/io/write.h"
#include "src/model/precision.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool export_loses_detail(const struct export *export)
{
    const struct bounds bounds = export_bounds(export);
    if (export->format != MESH_STL || !floats_lose_detail(&bounds))
        return false;
    const struct bounds centred = bounds_moved(&bounds, vec3_scale(bounds_centre(&bounds), -1));
    return greatest_coordinate(&bounds) > 1.5 * greatest_coordinate(&centred);
}

static bool is_stream(const char *path)
{
    struct stat status;
    return strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

/* An MTL's name is one word of plain text, so that every reader finds it. One that had to be
 * changed for that ends in a hash of what it was, or two OBJs could share it. */
const char *export_companion_path(struct arena *arena, const struct export *export)
{
    const char *path = export->path;
    if (export->format != MESH_OBJ || is_stream(path))
        return NULL;
    const size_t ending = mesh_format_of(path) == MESH_OBJ ? strlen(".obj") : 0;
    char *stem = arena_string(arena, path, strlen(path) - ending);
    char *name = stem + path_folder_length(stem);
    const struct hash hash = hash_of_bytes(name, strlen(name));
    bool is_changed = false;
    for (char *at = name; *at; at++) {
        if ((unsigned char)*at <= ' ' || strchr("#\\\x7f", *at)) {
            *at = '_';
            is_changed = true;
        }
    }
    return is_changed ? arena_format(arena, "%s-%08" PRIx32 ".mtl", stem, (uint32_t)hash.low)
                      : arena_format(arena, "%s.mtl", stem);
}

static void write_model(void *context)
{
    static void (*const writers[])(struct writer *) = {write_stl, write_obj, write_ply, write_glb,
                                                       write_3mf};
    struct writer *writer = context;
    writer->companion_path = export_companion_path(&writer->arena, writer->export);
    writers[writer->export->format](writer);
    writer_flush(writer);
}

int export_mesh(const struct export *export)
{
    const struct part *model = export->model;
    assert(mesh_format_is_written(export->format) && vec3_is_finite(export->shift));
    assert(export->unit == mesh_format_unit(export->format, export->unit));
    if (model && (model->primitives > UINT32_MAX ||
                  (model->triangles > UINT32_MAX && export->format != MESH_GLB)))
        return EFBIG;
    struct writer *writer = memory_zeroed(1, sizeof *writer);
    writer->export = export;
    writer->work = model ? (double)model->primitives : 0;
    int error = output_file_open(&writer->file, export->path);
    if (!error)
        error = memory_guard(write_model, writer) ? writer->error : ENOMEM;
    if (!error && writer->companion.stream)
        error = output_file_commit(&writer->companion);
    if (!error)
        error = output_file_commit(&writer->file);
    output_file_abandon(&writer->companion);
    output_file_abandon(&writer->file);
    arena_free(&writer->arena);
    free(writer->pending.items);
    free(writer);
    return error;
}
