#include "tui/editor/preview.h"

#define REST_SECONDS 0.2

/* A draft builds details for this long, and each further one of the same view for twice as long. */
#define FIRST_SECONDS_FOR_DETAILS 0.015
#define MOST_SECONDS_FOR_DETAILS 0.3

enum { PNG_WIDTH = 1600 };

void preview_open(struct preview *preview, const struct editor_settings *settings,
                  struct build_queue *build_queue, int wake)
{
    const struct framing *framing = &settings->engine.framing;
    *preview = (struct preview){settings,
                                build_queue,
                                .camera = framing_camera(framing, NULL, 1),
                                .follows = !framing->has_eye && !framing->has_target,
                                .style = settings->engine.style,
                                .inspection = settings->engine.inspection,
                                .shows_diagnostics = inspection_is_on(&settings->engine.inspection),
                                .crosshair = {0.5, 0.5}};
    runner_open(&preview->runner, settings->threads, wake);
    drawing_open(&preview->drawing, settings, preview->runner.pool);
}

static void hold_subject(struct preview *preview, struct subject *holder, struct subject subject)
{
    build_queue_hold(preview->build_queue, &holder->build, subject.build);
    build_queue_hold(preview->build_queue, &holder->values, subject.values);
    *holder = subject;
}

void preview_close(struct preview *preview)
{
    runner_close(&preview->runner);
    findings_free(&preview->findings);
    hold_subject(preview, &preview->subject, (struct subject){0});
    hold_subject(preview, &preview->drawing.subject, (struct subject){0});
    drawing_free(&preview->drawing);
    painter_free(&preview->painter);
}

struct heat_map preview_heat_map(const struct preview *preview)
{
    const struct inspection *inspection = &preview->inspection;
    const enum heat_by by = inspection_heat_by(inspection, preview->subject.model);
    if (inspection->heat_scale > 0)
        return (struct heat_map){by, inspection->heat_scale};
    if (heat_is_by_account(by) && preview->findings.heat_map.by == by)
        return preview->findings.heat_map;
    return (struct heat_map){by, heat_usual_scale(inspection->heat)};
}

void preview_changed(struct preview *preview)
{
    preview->scene_changed = true;
    preview->changed_at = clock_seconds();
    preview->seconds_for_details = FIRST_SECONDS_FOR_DETAILS;
}

void preview_hold_ground(struct preview *preview, bool holds)
{
    holds = holds && preview->subject.model;
    if (holds && !preview->holds_ground)
        preview->ground_bounds = preview->subject.model->bounds;
    else if (!holds && preview->holds_ground)
        preview_changed(preview);
    preview->holds_ground = holds;
}

static double aspect_of(const struct preview *preview)
{
    return preview->shown_size[0] ? (double)preview->shown_size[0] / preview->shown_size[1] : 1;
}

/* The camera that shows the model and the marks. */
static struct camera fitted_camera(const struct preview *preview, struct bearing bearing)
{
    const struct subject *subject = &preview->subject;
    struct part both = {.kind = PART_PAIR,
                        .child = (struct part *)subject->model,
                        .second = (struct part *)subject->marks};
    const bool has_both = subject->model && subject->marks;
    if (has_both)
        part_summarise(&both);
    struct camera camera = preview->camera;
    camera_frame(&camera, has_both ? &both : subject->model, bearing, aspect_of(preview));
    return camera;
}

void preview_fit(struct preview *preview, struct bearing bearing)
{
    preview->camera = fitted_camera(preview, bearing);
    preview->follows = true;
    preview_changed(preview);
}

static const struct snapshot *snapshot_of(const struct preview *preview)
{
    const struct build *build = preview->subject.build;
    return build && build_model(build) == preview->subject.model ? still_snapshot(build->still)
                                                                 : NULL;
}

bool preview_look_through(struct preview *preview)
{
    const struct framing *framing = &preview->settings->engine.framing;
    const struct pose *pose =
        snapshot_find(snapshot_of(preview), OBJECT_CAMERA, framing->camera_name);
    if (!pose)
        return false;
    preview->camera = framing_through(framing, pose, preview->subject.model);
    preview->scene_camera = preview->camera;
    preview->follows = false;
    preview->framed = true;
    preview_changed(preview);
    return true;
}

bool preview_is_through_camera(const struct preview *preview)
{
    return preview->scene_camera.fov > 0 && !preview->follows &&
           vec3_equal(preview->camera.eye, preview->scene_camera.eye) &&
           vec3_equal(preview->camera.target, preview->scene_camera.target);
}

/* A small change has to look like one, so the camera moves only when the model no longer fits. */
static void follow_model(struct preview *preview, bool closely)
{
    const struct part *model = preview->subject.model;
    if (!model || model->primitives == 0 || preview->form.columns == 0)
        return;
    if (!preview->framed && !preview->follows)
        preview->camera =
            framing_camera(&preview->settings->engine.framing, model, aspect_of(preview));
    const struct camera *camera = &preview->camera;
    const struct camera fitted = fitted_camera(preview, camera_bearing(camera));
    const double distance = vec3_length(vec3_subtract(camera->eye, camera->target));
    const double growth = vec3_length(vec3_subtract(fitted.eye, fitted.target)) / distance;
    const double drift = vec3_length(vec3_subtract(fitted.target, camera->target)) /
                         (distance * camera_spread(camera));
    const bool is_due = closely || growth + drift > 1.19 || growth < 0.6;
    if (preview->follows && (!preview->framed || (is_due && !preview->settings->is_browsing))) {
        preview->camera = fitted;
        preview_changed(preview);
    }
    preview->framed = true;
}

void preview_show(struct preview *preview, struct subject subject)
{
    const struct subject before = preview->subject;
    const double before_time = before.build ? before.build->order.time : 0;
    const bool is_another =
        !before.build || !subject.build ||
        strcmp(before.build->order.root.name, subject.build->order.root.name) != 0;
    hold_subject(preview, &preview->subject, subject);
    preview->overlay_changed |=
        subject.outlined != before.outlined || subject.marks != before.marks;
    const bool is_later = !is_another && subject.build->order.time != before_time;
    const bool has_new_scene = subject.build != before.build && snapshot_of(preview);
    if (subject.model != before.model || is_later || has_new_scene) {
        const bool goes_through = is_another
                                      ? framing_scene_camera(&preview->settings->engine.framing,
                                                             snapshot_of(preview)) != NULL
                                      : preview_is_through_camera(preview);
        preview->follows |= is_another && preview->framed;
        /* What moves with time has to be seen to move. */
        if (!(goes_through && preview_look_through(preview)) && !is_later)
            follow_model(preview, is_another || before.is_sketch);
        preview_changed(preview);
    } else if (subject.marks && subject.marks != before.marks) {
        follow_model(preview, false);
    }
}

static bool same_form(const struct picture_form *a, const struct picture_form *b)
{
    return a->display == b->display && a->columns == b->columns && a->rows == b->rows &&
           a->cell_height == b->cell_height;
}

void preview_set_form(struct preview *preview, struct picture_form form)
{
    const struct picture_form before = preview->form;
    preview->form = form;
    if (form.columns > 0) {
        preview->shown_size[0] = form.width;
        preview->shown_size[1] = form.height;
    }
    if (same_form(&before, &form) && before.depth == form.depth && before.width == form.width &&
        before.height == form.height && before.sixel_colours == form.sixel_colours)
        return;
    follow_model(preview, true);
    preview->good_cost = display_is_text(form.display) ? 0 : (size_t)(form.width * form.height / 4);
    preview_changed(preview);
}

bool preview_can_paint(const struct preview *preview)
{
    return preview->form.columns > 0 && same_form(&preview->form, &preview->painter.picture.form);
}

/* The shot of the model at rest. */
static struct shot preview_shot(const struct preview *preview)
{
    struct shot shot = {preview->subject.model, preview->camera, preview->style,
                        .kernels = preview->settings->engine.kernels};
    shot.has_ground_bounds = preview->holds_ground;
    shot.ground_bounds = preview->ground_bounds;
    if (shot.model) /* so that the selection's outline is cut at the same place */
        shot.style.cutaway = cutaway_in_metres(shot.style.cutaway, &shot.model->bounds);
    take_scene_sun(&shot.style, snapshot_of(preview));
    return shot;
}

struct viewpoint preview_viewpoint(const struct preview *preview)
{
    const int *size = preview->shown_size;
    return (struct viewpoint){preview_shot(preview), preview->inspection,
                              .size = {preview->framed ? size[0] : 0, size[1]}};
}

void preview_png_size(const struct preview *preview, int size[2])
{
    size[0] = PNG_WIDTH;
    size[1] = (int)(PNG_WIDTH / CLAMP(aspect_of(preview), 0.2, 5));
}

static void take_picture(struct preview *preview)
{
    struct drawing_task *drawing = &preview->drawing;
    preview->has_scene = drawing->finished;
    if (!drawing->finished) {
        preview->overlay_changed |= !drawing->task.out_of_memory && drawing->said.error_count == 0;
        return;
    }
    if (drawing->task.out_of_memory)
        return;
    painter_take(&preview->painter, &drawing->picture);
    findings_free(&preview->findings);
    preview->findings = drawing->findings;
    drawing->findings = (struct findings){0};
    if (drawing->reuses_scene)
        return;
    if (preview->findings.is_incomplete && !preview->scene_changed) {
        preview->scene_changed = true;
        preview->seconds_for_details =
            fmin(2 * preview->seconds_for_details, MOST_SECONDS_FOR_DETAILS);
    }
    preview->unpolished = !preview->drawing_polishes;
    if (preview->drawing_polishes)
        preview->good_cost = drawing->cost;
    else if (drawing->cost > preview->budget)
        preview->thrift = MIN(preview->thrift + 1, PICTURE_MOST_THRIFT);
    else if (drawing->cost < preview->budget / 3)
        preview->thrift = MAX(preview->thrift - 1, 0);
}

const struct drawing_task *preview_collect(struct preview *preview)
{
    if (!runner_collect(&preview->runner))
        return NULL;
    struct drawing_task *drawing = &preview->drawing;
    hold_subject(preview, &drawing->subject, (struct subject){0});
    file_list_add_all(&preview->build_queue->files, &drawing->files);
    const bool has_failed = drawing->task.out_of_memory || drawing->said.error_count > 0;
    if (has_failed)
        preview->unpolished = false;
    if (drawing->purpose == DRAW_FOR_TERMINAL)
        take_picture(preview);
    return drawing->purpose != DRAW_FOR_TERMINAL || has_failed ? drawing : NULL;
}

static void start(struct preview *preview, enum drawing_purpose purpose)
{
    const bool is_draft = purpose == DRAW_FOR_TERMINAL && !preview->drawing_polishes;
    preview->drawing.purpose = purpose;
    preview->drawing.viewpoint.inspection = preview->inspection;
    preview->drawing.seconds_for_details = is_draft ? preview->seconds_for_details : INFINITY;
    hold_subject(preview, &preview->drawing.subject, preview->subject);
    runner_start(&preview->runner, &preview->drawing.task);
}

static void start_file(struct preview *preview)
{
    struct drawing_task *drawing = &preview->drawing;
    preview_png_size(preview, drawing->viewpoint.size);
    drawing->viewpoint.shot = preview_shot(preview);
    file_list_free(&drawing->inputs);
    file_list_add_all(&drawing->inputs, &preview->build_queue->files);
    drawing->path = preview->wanted_path;
    preview->wanted_path = NULL;
    preview->has_scene = false;
    start(preview, preview->wanted_file);
}

static void start_picture(struct preview *preview, bool polish)
{
    struct drawing_task *drawing = &preview->drawing;
    drawing->reuses_scene =
        preview->has_scene && !preview->scene_changed && polish == preview->drawing_polishes;
    if (!drawing->reuses_scene) {
        drawing->form = preview->form;
        picture_form_in_place(&drawing->form, preview->good_cost > preview->budget,
                              polish ? 0 : preview->thrift);
        drawing->viewpoint = (struct viewpoint){
            preview_shot(preview), .size = {drawing->form.width, drawing->form.height}};
        drawing->viewpoint.shot.line_width = display_is_text(drawing->form.display)
                                                 ? TEXT_LINE_WIDTH
                                                 : 1 + (drawing->form.width > 500);
        struct style *style = &drawing->viewpoint.shot.style;
        style->quality = polish ? style->quality : QUALITY_DRAFT;
        /* A sixel leaves what was under its clear pixels. */
        if (drawing->form.display == DISPLAY_SIXEL && !rgba_is_opaque(style->sky_rgba)) {
            style->sky_rgba = style_default().sky_rgba;
            style->floor_rgba = style_default().floor_rgba;
        }
        picture_suit_style(&drawing->form, style, preview->settings->engine.has_background);
    }
    drawing->has_crosshair = preview->has_crosshair;
    memcpy(drawing->crosshair, preview->crosshair, sizeof drawing->crosshair);
    preview->drawing_polishes = polish;
    preview->scene_changed = false;
    preview->overlay_changed = false;
    start(preview, DRAW_FOR_TERMINAL);
}

double preview_advance(struct preview *preview, double now)
{
    const bool is_hidden = preview->form.columns == 0;
    if (preview->runner.task) {
        /* A draft always finishes, or a large model would never be seen to move. */
        if (preview->drawing.purpose == DRAW_FOR_TERMINAL && preview->drawing_polishes &&
            preview->scene_changed)
            runner_cancel(&preview->runner);
        return INFINITY;
    }
    const double rest_at = preview->changed_at + REST_SECONDS;
    if (preview->wanted_path && !preview->subject.is_sketch)
        start_file(preview);
    else if (is_hidden)
        return INFINITY;
    else if (preview->scene_changed)
        start_picture(preview, false);
    else if (preview->overlay_changed || (preview->unpolished && now >= rest_at))
        start_picture(preview, now >= rest_at);
    else if (preview->unpolished)
        return rest_at;
    return INFINITY;
}
