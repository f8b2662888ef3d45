/* Writing binary glTF. */
#include "src/base/memory.h"
#include "src/io/gltf.h"

#include <errno.h>

static void write_content(void *context)
{
    struct gltf *gltf = context;
    gltf_finish(gltf, gltf_add_model(gltf, gltf->writer->export->model));
}

void write_glb(struct writer *writer)
{
    struct gltf gltf = {.writer = writer};
    writer->work *= 4; /* until the meshes have been measured */
    if (!memory_guard(write_content, &gltf))
        writer->error = ENOMEM;
    gltf_free(&gltf);
}
