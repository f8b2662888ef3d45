#include "tui/editor/work/drawing.h"

#include "raster/encode/png.h"
#include "raster/render/overlay.h"
#include "src/io/export.h"
#include "src/os/output_file.h"
#include "src/os/system.h"

#include <errno.h>

static bool choose(struct drawing_task *drawing, struct scenery *scenery, const struct build *build,
                   struct shot *shot)
{
    static const struct synthesis nothing;
    const struct subject_model subject = {shot->model ? build->synthesis : &nothing,
                                          shot->model ? build->tapes : NULL, shot->model,
                                          shot->model ? build->time : 0};
    if (!scenery_choose(scenery, drawing->renderer, &subject, shot,
                        (int[]){drawing->form.width, drawing->form.height},
                        clock_seconds() + drawing->seconds_for_details))
        return false;
    if (shot->model->primitives > RENDER_MAX_PRIMITIVES)
        drawing->refusal = "The model has too many primitives";
    return !drawing->refusal;
}

static bool draw_scene(struct drawing_task *drawing)
{
    image_resize(&drawing->scene, drawing->form.width, drawing->form.height);
    drawing->chosen = drawing->shot;
    drawing->scenery->inspection = drawing->inspection;
    return choose(drawing, drawing->scenery, drawing->subject.build, &drawing->chosen) &&
           scenery_draw(drawing->scenery, drawing->renderer, &drawing->chosen, &drawing->scene);
}

static bool lay_over(struct drawing_task *drawing, const struct part *model, enum overlay_kind kind)
{
    struct shot shot = drawing->shot;
    shot.model = model;
    shot.style.quality = QUALITY_DRAFT;
    if (part_has_details(model) &&
        !choose(drawing, drawing->outlined_scenery, drawing->subject.values, &shot))
        return false;
    return !model ||
           overlay_draw(drawing->renderer, &shot, kind, &drawing->image, &drawing->scratch);
}

static bool draw_for_terminal(struct drawing_task *drawing)
{
    const struct picture_form *form = &drawing->form;
    struct image *image = &drawing->image;
    if (!drawing->reuses_scene && !draw_scene(drawing))
        return false;
    image_resize(image, form->width, form->height);
    memcpy(image->pixels, drawing->scene.pixels,
           (size_t)image->width * (size_t)image->height * sizeof *image->pixels);
    findings_take(&drawing->findings, drawing->scenery, &drawing->chosen,
                  (int[]){form->width, form->height}, drawing->crosshair);
    if (!lay_over(drawing, drawing->subject.outlined, OVERLAY_OUTLINE) ||
        !lay_over(drawing, drawing->subject.marks, OVERLAY_LINES))
        return false;
    if (drawing->has_crosshair)
        overlay_crosshair(image, (int)(drawing->crosshair[0] * image->width),
                          (int)(drawing->crosshair[1] * image->height),
                          (int)drawing->shot.line_width);
    if (!picture_encode(&drawing->picture, form, image, &drawing->task.stop))
        return false;
    drawing->cost = picture_cost(&drawing->picture);
    return true;
}

static int save_png(struct drawing_task *drawing)
{
    struct text *png = &drawing->picture.bytes;
    text_set_length(png, 0);
    if (!draw_scene(drawing) || !encode_png(&drawing->scene, NULL, &drawing->task.stop, png))
        return ECANCELED;
    return file_write(drawing->path, png->bytes, png->length);
}

/* Details are as fine as the view asks, and also there where it does not look. */
static int save_mesh(struct drawing_task *drawing)
{
    struct shot shot = drawing->shot;
    shot.without_culling = true;
    drawing->scenery->inspection = (struct inspection){0};
    if (part_has_details(shot.model)) {
        size_t failures;
        if (!choose(drawing, drawing->scenery, drawing->subject.build, &shot))
            return ECANCELED;
        if (selection_failures(&drawing->scenery->selection, &failures)) {
            drawing->refusal = "A block failed, so no mesh was written";
            return ECANCELED;
        }
    }
    return export_mesh(&(struct export){drawing->path, mesh_format_of(drawing->path), shot.model,
                                        .stop = &drawing->task.stop});
}

static void run_task(struct background_task *task, struct pool *pool)
{
    (void)pool;
    struct drawing_task *drawing = (struct drawing_task *)task;
    drawing->finished = false;
    drawing->refusal = NULL;
    drawing->error = ENOMEM;
    drawing->shot.stop = &task->stop;
    if (drawing->purpose == DRAW_FOR_TERMINAL)
        drawing->finished = draw_for_terminal(drawing);
    else
        drawing->error = drawing->purpose == DRAW_TO_PNG ? save_png(drawing) : save_mesh(drawing);
}

void drawing_open(struct drawing_task *drawing, const struct editor_settings *settings,
                  struct pool *pool)
{
    struct synth_options options = settings->synth;
    options.pool = pool;
    *drawing = (struct drawing_task){.task.run = run_task,
                                     .renderer = renderer_new(pool),
                                     .scenery = scenery_new(&options),
                                     .outlined_scenery = scenery_new(&options)};
    drawing->cache = drawing->scenery->selection.cache;
}

void drawing_free(struct drawing_task *drawing)
{
    picture_free(&drawing->picture);
    findings_free(&drawing->findings);
    scenery_free(drawing->scenery);
    scenery_free(drawing->outlined_scenery);
    renderer_free(drawing->renderer);
    image_free(&drawing->scene);
    image_free(&drawing->image);
    image_free(&drawing->scratch);
}
