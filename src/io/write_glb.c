/* Writing binary glTF. */
#include "src/base/memory.h"
#include "src/io/gltf_nodes.h"
#include "src/io/gltf_scene.h"

#include <errno.h>

static void write_content(void *context)
{
    struct gltf *gltf = context;
    const struct export *export = gltf->writer->export;
    gltf_indices roots = {0};
    if (export->scene)
        roots = gltf_add_scene(gltf, export->scene);
    else
        gltf_add_pieces(gltf, gltf_add_whole_model(gltf), &roots);
    gltf_finish(gltf, roots);
}

void write_glb(struct writer *writer)
{
    struct gltf gltf = {writer, .search.writer = writer};
    writer->work *= 4; /* until the meshes have been measured */
    if (!memory_guard(write_content, &gltf))
        writer->error = ENOMEM;
    gltf_free(&gltf);
}
