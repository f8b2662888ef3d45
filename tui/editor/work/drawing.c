#include "tui/editor/work/drawing.h"

#include "raster/encode/png.h"
#include "raster/overlay.h"
#include "src/base/file.h"
#include "src/io/export.h"

#include <errno.h>

static bool lay_over(struct drawing_errand *drawing, const struct part *model,
                     enum overlay_kind kind)
{
    struct shot shot = drawing->shot;
    shot.model = model;
    return !model ||
           overlay_draw(drawing->renderer, &shot, kind, &drawing->image, &drawing->scratch);
}

static bool draw_for_terminal(struct drawing_errand *drawing)
{
    const struct picture_form *form = &drawing->form;
    struct image *image = &drawing->image;
    image_resize(&drawing->scene, form->width, form->height);
    image_resize(image, form->width, form->height);
    if (!drawing->reuses_scene && !render(drawing->renderer, &drawing->shot, &drawing->scene))
        return false;
    memcpy(image->pixels, drawing->scene.pixels,
           (size_t)image->width * (size_t)image->height * sizeof *image->pixels);
    if (!lay_over(drawing, drawing->subject.outlined, OVERLAY_OUTLINE) ||
        !lay_over(drawing, drawing->subject.marks, OVERLAY_LINES))
        return false;
    if (drawing->has_crosshair)
        overlay_crosshair(image, (int)(drawing->crosshair[0] * image->width),
                          (int)(drawing->crosshair[1] * image->height),
                          (int)drawing->shot.line_width);
    if (!picture_encode(&drawing->picture, form, image, &drawing->errand.stop))
        return false;
    drawing->cost = picture_cost(&drawing->picture);
    return true;
}

static int save_png(struct drawing_errand *drawing)
{
    struct text *png = &drawing->picture.bytes;
    text_set_length(png, 0);
    image_resize(&drawing->image, drawing->form.width, drawing->form.height);
    if (!render(drawing->renderer, &drawing->shot, &drawing->image) ||
        !encode_png(&drawing->image, &drawing->errand.stop, png))
        return ECANCELED;
    return file_write(drawing->path, png->bytes, png->length);
}

static int save_mesh(struct drawing_errand *drawing)
{
    return export_mesh(&(struct export){drawing->path, mesh_format_of(drawing->path),
                                        drawing->shot.model, .stop = &drawing->errand.stop});
}

void drawing_run(struct errand *errand, struct pool *pool)
{
    struct drawing_errand *drawing = (struct drawing_errand *)errand;
    drawing->finished = false;
    drawing->error = ENOMEM;
    drawing->shot.stop = &errand->stop;
    if (!drawing->renderer)
        drawing->renderer = renderer_new(pool);
    if (drawing->purpose == DRAW_FOR_TERMINAL)
        drawing->finished = draw_for_terminal(drawing);
    else
        drawing->error = drawing->purpose == DRAW_TO_PNG ? save_png(drawing) : save_mesh(drawing);
}

void drawing_free(struct drawing_errand *drawing)
{
    picture_free(&drawing->picture);
    renderer_free(drawing->renderer);
    image_free(&drawing->scene);
    image_free(&drawing->image);
    image_free(&drawing->scratch);
}
