#include "tests/fuzz/show.h"

#include "raster/render/render.h"
#include "raster/view/framing.h"
#include "src/io/export.h"

enum { MOST_SHOWN = 3000 };

void fuzz_show(const struct part *model)
{
    if (model->triangles > MOST_SHOWN || model->primitives > MOST_SHOWN)
        return;
    const struct framing framing = framing_default();
    struct shot shot = {model, framing_camera(&framing, model, 1), .style = style_default()};
    shot.style.quality = model->triangles % 5 == 1 ? QUALITY_GOOD : QUALITY_DRAFT;
    struct pool *pool = pool_create(1);
    struct renderer *renderer = renderer_new(pool);
    struct image image = {0};
    image_resize(&image, 24, 24);
    render(renderer, &shot, &image);
    image_free(&image);
    renderer_free(renderer);
    pool_destroy(pool);
    for (enum mesh_format format = MESH_STL; mesh_format_is_written(format); format++)
        export_mesh(&(struct export){"/dev/null", format, .model = model,
                                     .unit = mesh_format_unit(format, UNIT_METRE)});
}
