#include "tui/editor/work/drawing.h"

#include "raster/render/overlay.h"
#include "src/api/saving.h"

static bool choose(struct drawing_task *drawing, struct viewer *viewer, const struct build *build,
                   const struct viewpoint *viewpoint)
{
    const struct still *still = viewpoint->shot.model ? build->still : NULL;
    const bool is_chosen = viewer_choose(
        viewer, still, viewpoint, clock_seconds() + drawing->seconds_for_details, &drawing->said);
    const struct block_cache *cache = viewer->scenery->selection.cache;
    if (atomic_load(&cache->monitor.misses) > 0)
        file_list_add_meshes(&drawing->files, cache->options.files);
    return is_chosen;
}

static bool draw_scene(struct drawing_task *drawing)
{
    return choose(drawing, &drawing->viewer, drawing->subject.build, &drawing->viewpoint) &&
           viewer_draw(&drawing->viewer, &drawing->scene, &drawing->said);
}

static bool lay_over(struct drawing_task *drawing, const struct part *model, enum overlay_kind kind)
{
    struct viewpoint viewpoint = drawing->viewpoint;
    viewpoint.inspection = (struct inspection){0};
    viewpoint.shot.model = model;
    viewpoint.shot.style.quality = QUALITY_DRAFT;
    if (part_has_details(model)) {
        if (!choose(drawing, &drawing->outline_viewer, drawing->subject.values, &viewpoint))
            return false;
        viewpoint = drawing->outline_viewer.chosen;
    }
    return !model || overlay_draw(drawing->viewer.renderer, &viewpoint.shot, kind, &drawing->image,
                                  &drawing->scratch);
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
    findings_take(&drawing->findings, &drawing->viewer, drawing->crosshair);
    if (!lay_over(drawing, drawing->subject.outlined, OVERLAY_OUTLINE) ||
        !lay_over(drawing, drawing->subject.marks, OVERLAY_LINES))
        return false;
    if (drawing->has_crosshair)
        overlay_crosshair(image, (int)(drawing->crosshair[0] * image->width),
                          (int)(drawing->crosshair[1] * image->height),
                          (int)drawing->viewpoint.shot.line_width);
    if (!picture_encode(&drawing->picture, form, image, &drawing->task.stop))
        return false;
    drawing->cost = picture_cost(&drawing->picture);
    return true;
}

static bool write_file(struct drawing_task *drawing, struct pool *pool)
{
    struct destination to = {drawing->path, &drawing->inputs, .stop = &drawing->task.stop,
                             .pool = pool};
    if (drawing->purpose == DRAW_TO_PNG)
        return draw_scene(drawing) && save_png(&to, &drawing->scene, pool, &drawing->said);
    const struct build *build = drawing->subject.build;
    struct settings settings = settings_default();
    if (build && build->still) {
        to.tapes = build->still->synthesis->tapes;
        settings.unit = build->order.settings->engine.unit;
    }
    return viewer_choose_all_round(&drawing->viewer, build ? build->still : NULL,
                                   &drawing->viewpoint, &drawing->said) &&
           save_model(&to, drawing->viewer.chosen.shot.model, &settings, &drawing->said);
}

static void run(struct background_task *task, struct pool *pool)
{
    struct drawing_task *drawing = (struct drawing_task *)task;
    drawing->finished = false;
    diagnostics_free(&drawing->said);
    drawing->viewpoint.shot.stop = &task->stop;
    drawing->finished = drawing->purpose == DRAW_FOR_TERMINAL ? draw_for_terminal(drawing)
                                                              : write_file(drawing, pool);
    if (task->cancelled)
        diagnostics_free(&drawing->said);
}

void drawing_open(struct drawing_task *drawing, const struct editor_settings *settings,
                  struct pool *pool)
{
    struct synth_options options = settings->synth;
    options.pool = pool;
    options.lookout = &drawing->lookout;
    *drawing = (struct drawing_task){.task.run = run};
    viewer_open(&drawing->viewer, &options, NULL);
    viewer_open(&drawing->outline_viewer, &options, NULL);
    drawing->cache = drawing->viewer.scenery->selection.cache;
}

void drawing_free(struct drawing_task *drawing)
{
    picture_free(&drawing->picture);
    findings_free(&drawing->findings);
    diagnostics_free(&drawing->said);
    file_list_free(&drawing->inputs);
    file_list_free(&drawing->files);
    viewer_free(&drawing->viewer);
    viewer_free(&drawing->outline_viewer);
    image_free(&drawing->scene);
    image_free(&drawing->image);
    image_free(&drawing->scratch);
}
