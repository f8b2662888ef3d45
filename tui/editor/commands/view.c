/* The camera, and how the picture is drawn. */
#include "tui/editor/commands/commands.h"
#include "tui/editor/orders.h"

#define ORBIT_DEGREES 7.5
#define PAN_SHARE 0.05
#define ZOOM_FACTOR 1.2
#define FLYING_FOV 60.0
#define LOOK_DEGREES 4.0
#define CUT_STEPS 40.0

static int rightward(int direction)
{
    return (direction == RIGHTWARD) - (direction == LEFTWARD);
}

static int upward(int direction)
{
    return (direction == UPWARD) - (direction == DOWNWARD);
}

/* A step grows with the height above the model's floor, so it suits the street and the sky. */
static void fly(struct preview *preview, struct vec3 direction)
{
    struct camera *camera = &preview->camera;
    const struct part *model = preview->subject.model;
    if (!model || model->primitives == 0)
        return;
    const double height =
        fmax(fabs(camera->eye.z - model->bounds.low.z), bounds_size(&model->bounds).z / 100 + 1e-6);
    camera->target = vec3_step(camera->eye, camera_axes(camera).forward, 2 * height);
    camera_move(camera, vec3_scale(direction, height / 10));
    preview->follows = false;
    preview_changed(preview);
}

COMMAND(toggle_flight)
{
    struct preview *preview = &editor->preview;
    preview->flies = !preview->flies;
    preview->follows = false;
    preview->camera.orthographic = false;
    if (preview->flies && preview->camera.fov == CAMERA_DEFAULT_FOV)
        preview->camera.fov = FLYING_FOV;
    workspace_say(&editor->workspace, TONE_PLAIN, preview->flies ? "Flying" : "Orbiting");
    preview_changed(preview);
}

COMMAND(look)
{
    camera_look(&editor->preview.camera, LOOK_DEGREES * rightward(argument),
                LOOK_DEGREES * upward(argument));
    preview_changed(&editor->preview);
}

COMMAND(slide)
{
    const struct vec3 right = camera_axes(&editor->preview.camera).right;
    fly(&editor->preview, vec3_step(vec3(0, 0, upward(argument)), right, rightward(argument)));
}

COMMAND(orbit)
{
    camera_orbit(&editor->preview.camera, ORBIT_DEGREES * rightward(argument),
                 ORBIT_DEGREES * upward(argument));
    preview_changed(&editor->preview);
}

COMMAND(pan)
{
    camera_pan(&editor->preview.camera, PAN_SHARE * rightward(argument),
               PAN_SHARE * upward(argument));
    editor->preview.follows = false;
    preview_changed(&editor->preview);
}

COMMAND(zoom)
{
    if (editor->preview.flies) {
        fly(&editor->preview, vec3_scale(camera_axes(&editor->preview.camera).forward, argument));
        return;
    }
    camera_zoom(&editor->preview.camera, argument > 0 ? 1 / ZOOM_FACTOR : ZOOM_FACTOR);
    editor->preview.follows = false;
    preview_changed(&editor->preview);
}

COMMAND(fit)
{
    preview_fit(&editor->preview, camera_bearing(&editor->preview.camera));
}

static void take_view(struct workspace *workspace, const char *name, const void *data UNUSED)
{
    struct editor *editor = editor_of(workspace);
    preview_fit(&editor->preview, named_view_find(name)->bearing);
}

COMMAND(named_view)
{
    struct popup *popup = popup_open(&editor->workspace, POPUP_MENU, "View from");
    popup->action = take_view;
    for (const struct named_view *view = named_views; view->name; view++)
        popup_add(popup, (struct item){.label = view->name});
    popup_refresh(&editor->workspace);
}

COMMAND(scene_camera)
{
    if (!preview_look_through(&editor->preview))
        workspace_say(&editor->workspace, TONE_PLAIN, "No camera() is among the objects");
}

COMMAND(next_drawing)
{
    struct style *style = &editor->preview.style;
    style->drawing = drawing_names[style->drawing + 1] ? style->drawing + 1 : DRAWING_SHADED;
    workspace_say(&editor->workspace, TONE_PLAIN, "Drawing: %s", drawing_names[style->drawing]);
    preview_changed(&editor->preview);
}

COMMAND(dial_fineness)
{
    struct style *style = &editor->preview.style;
    style->fineness = CLAMP(ldexp(style_fineness(style), argument), LEAST_FINENESS, MOST_FINENESS);
    if (editor->settings->engine.detail == DETAIL_BY_SIZE)
        workspace_say(&editor->workspace, TONE_PLAIN, "Fineness does nothing with --detail SIZE");
    else
        workspace_say(&editor->workspace, TONE_PLAIN, "Fineness: %g", style->fineness);
    preview_changed(&editor->preview);
}

static void show_cutaway(struct editor *editor)
{
    const struct cutaway *cutaway = &editor->preview.style.cutaway;
    struct text words = {0};
    if (cutaway->side)
        cutaway_format(&words, cutaway);
    workspace_say(&editor->workspace, TONE_PLAIN,
                  cutaway->side ? "Cutaway: %s; y and Y move it" : "No cutaway%s",
                  text_string(&words));
    text_free(&words);
    preview_changed(&editor->preview);
}

/* Through the middle, on the eye's side: across the axis that the view is most along, then across
 * each of the others, and then not at all. */
COMMAND(next_cutaway)
{
    struct cutaway *cutaway = &editor->preview.style.cutaway;
    const struct vec3 forward = camera_axes(&editor->preview.camera).forward;
    int first = 0;
    for (int axis = 1; axis < 3; axis++)
        if (fabs(forward.at[axis]) > fabs(forward.at[first]))
            first = axis;
    const int axis = cutaway->side ? (cutaway->axis + 1) % 3 : first;
    if (cutaway->side && axis == first)
        *cutaway = (struct cutaway){0};
    else
        *cutaway = (struct cutaway){forward.at[axis] > 0 ? -1 : 1, axis, 0.5, .is_share = true};
    show_cutaway(editor);
}

COMMAND(move_cutaway)
{
    struct cutaway *cutaway = &editor->preview.style.cutaway;
    const struct part *model = editor->preview.subject.model;
    const double steps = -argument * cutaway->side;
    if (!cutaway->side) {
        command_next_cutaway(editor, 0);
        return;
    }
    if (cutaway->is_share)
        cutaway->place = CLAMP(round(cutaway->place * CUT_STEPS + steps) / CUT_STEPS, 0, 1) + 0.0;
    else if (model && !bounds_is_empty(&model->bounds))
        cutaway->place += steps * bounds_size(&model->bounds).at[cutaway->axis] / CUT_STEPS;
    show_cutaway(editor);
}

COMMAND(toggle_grid)
{
    struct style *style = &editor->preview.style;
    style->ground = style->ground == GROUND_GRID ? GROUND_SHADOW : GROUND_GRID;
    preview_changed(&editor->preview);
}

COMMAND(toggle_perspective)
{
    struct camera *camera = &editor->preview.camera;
    camera->orthographic = !camera->orthographic;
    workspace_say(&editor->workspace, TONE_PLAIN,
                  camera->orthographic ? "Orthographic" : "Perspective");
    preview_changed(&editor->preview);
}

static void take_display(struct workspace *workspace, const char *text UNUSED, const void *data)
{
    struct editor *editor = editor_of(workspace);
    editor->display = (enum display)((const char *const *)data - display_names);
}

COMMAND(choose_display)
{
    const struct abilities *abilities = &editor->abilities;
    const bool found[DISPLAY_COUNT] = {true,
                                       true,
                                       abilities->utf8,
                                       abilities->sixel,
                                       abilities->kitty,
                                       strncmp(abilities->name, "iTerm2", 6) == 0};
    struct popup *popup = popup_open(&editor->workspace, POPUP_MENU, "Show the picture as");
    popup->action = take_display;
    for (int i = 0; i < DISPLAY_COUNT; i++)
        popup_add(popup, (struct item){display_names[i], found[i] ? NULL : "not detected",
                                       .data = &display_names[i], .rank = found[i] ? 0 : 2});
    popup_refresh(&editor->workspace);
}

COMMAND(solo)
{
    struct workspace *workspace = &editor->workspace;
    const struct type type = line_type(workspace_line(workspace));
    if (workspace->solo)
        workspace->solo = NULL;
    else if (type.base == TYPE_FRAME || type_may_hold_model(type))
        workspace->solo = workspace->place.key;
    else
        workspace_say(workspace, TONE_PLAIN, "Only models and frames can be viewed alone");
    editor->preview.follows = true;
}

COMMAND(crosshair)
{
    struct preview *preview = &editor->preview;
    editor->window.focus = PANE_PREVIEW;
    preview->has_crosshair = !preview->has_crosshair;
    preview->crosshair[0] = 0.5;
    preview->crosshair[1] = 0.5;
    preview->overlay_changed = true;
}

COMMAND(mark_point)
{
    struct preview *preview = &editor->preview;
    preview->has_mark = preview->findings.has_spot;
    preview->mark = preview->findings.spot_point;
}

COMMAND(toggle_flaws)
{
    struct inspection *inspection = &editor->preview.inspection;
    inspection->shows_flaws = !inspection->shows_flaws;
    preview_changed(&editor->preview);
    if (inspection->shows_flaws)
        workspace_say(&editor->workspace, TONE_PLAIN, "Open edges are red, and flipped faces blue");
}

COMMAND(aim)
{
    struct preview *preview = &editor->preview;
    const double across =
        preview->crosshair[0] + (double)rightward(argument) / MAX(preview->form.columns, 1);
    const double down = preview->crosshair[1] - 0.5 * upward(argument) / MAX(preview->form.rows, 1);
    preview->crosshair[0] = CLAMP(across, 0, 1);
    preview->crosshair[1] = CLAMP(down, 0, 1);
    preview->overlay_changed = true;
}

COMMAND(pick)
{
    orders_pick(editor, PICK_MAKER, editor->preview.crosshair, NULL);
    command_crosshair(editor, 0);
}
