#include "src/io/export.h"

#include "src/base/memory.h"
#include "src/io/write.h"

#include <errno.h>
#include <stdlib.h>

static void write_model(void *context)
{
    static void (*const writers[])(struct writer *) = {write_stl, write_obj, write_ply, write_glb};
    struct writer *writer = context;
    writers[writer->export->format](writer);
    writer_flush(writer);
}

int export_mesh(const struct export *export)
{
    const struct part *model = export->model;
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
