/* Taking what the picture shows out of the editor: as a file, or as a command. */
#include "src/io/format.h"
#include "src/io/outline_file.h"
#include "src/os/file.h"
#include "tui/editor/commands/commands.h"
#include "tui/editor/orders.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Continues a shell's command on the next line. */
#define BREAK " \\\n   "

static const char *const endings[] = {
    [EXPORT_PNG] = ".png", [EXPORT_MESH] = ".stl", [EXPORT_GRAPHVIZ] = ".dot"};

/* `data` is one of the endings. */
static void write_export(struct workspace *workspace, const char *path, const void *data)
{
    struct editor *editor = editor_of(workspace);
    workspace_say(workspace, TONE_PLAIN, "Writing %s…", path);
    if (data == &endings[EXPORT_GRAPHVIZ]) {
        orders_pick(editor, PICK_GRAPHVIZ, editor->preview.crosshair,
                    project_keep(&workspace->project, path));
        return;
    }
    if (outline_format_of(path) != OUTLINE_UNKNOWN) {
        if (editor->errand.is_running)
            workspace_say(workspace, TONE_ERROR,
                          "Nothing was written: a bake or another file is under way");
        else
            orders_run_errand(editor, (struct frame_range){0},
                              project_keep(&workspace->project, path));
        return;
    }
    editor->preview.wanted_file = data == &endings[EXPORT_PNG] ? DRAW_TO_PNG : DRAW_TO_MESH;
    editor->preview.wanted_path = project_keep(&workspace->project, path);
}

static void export_to(struct workspace *workspace, const char *typed, const void *data)
{
    const char *ending = *(const char *const *)data;
    struct text path = {0};
    const bool has_ending = data != &endings[EXPORT_MESH]
                                ? path_has_ending(typed, ending)
                                : mesh_format_is_written(mesh_format_of(typed)) ||
                                      outline_format_of(typed) != OUTLINE_UNKNOWN;
    text_format(&path, "%s%s", typed, has_ending ? "" : ending);
    if (access(path.bytes, F_OK) == 0)
        popup_ask_to_overwrite(workspace, path.bytes, "exists already", write_export, data);
    else
        write_export(workspace, path.bytes, data);
    text_free(&path);
}

/* The file's name with another ending. */
static const char *export_name(struct arena *arena, const struct editor *editor, const char *ending)
{
    const char *path = project_main(&editor->workspace.project)->path;
    const size_t length = strlen(path) - (path_has_ending(path, ".corbel") ? strlen(".corbel") : 0);
    return arena_format(arena, "%.*s%s", (int)length, path, ending);
}

COMMAND(export)
{
    static const char *const titles[] = {"Save the picture as",
                                         "Save as .stl, .3mf, .obj, .ply, .glb, .svg or .dxf",
                                         "Save the calls as"};
    struct arena arena = {0};
    popup_prompt(&editor->workspace, titles[argument],
                 export_name(&arena, editor, endings[argument]), NULL, export_to);
    editor->workspace.popup.data = &endings[argument];
    arena_free(&arena);
}

static void add_shell_word(struct text *out, const char *word)
{
    const bool is_plain = !word[strspn(
        word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/")];
    text_add(out, is_plain ? " " : " '");
    for (; *word; word++)
        text_append(out, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    text_add(out, is_plain ? "" : "'");
}

/* Rounds the point to what is written, so that the command gives the very picture. */
static void add_point(struct text *out, const char *option, struct vec3 *point, double distance)
{
    const int digits = (int)fmin(6 + log10(1 + vec3_length(*point) / distance), 17);
    text_format(out, BREAK " %s ", option);
    for (int i = 0; i < 3; i++) {
        text_add(out, i ? "," : "");
        const size_t start = out->length;
        text_format(out, "%.*g", digits, point->at[i]);
        point->at[i] = strtod(out->bytes + start, NULL);
    }
}

static void add_view_options(struct text *out, struct preview *preview)
{
    struct camera *camera = &preview->camera;
    const struct style *style = &preview->style;
    int size[2];
    preview_png_size(preview, size);
    const double distance = vec3_length(vec3_subtract(camera->eye, camera->target));
    const char *camera_name = preview->settings->engine.framing.camera_name;
    if (!preview_is_through_camera(preview)) {
        camera->roll = 0;
        add_point(out, "--eye", &camera->eye, distance);
        add_point(out, "--target", &camera->target, distance);
    } else if (camera_name) {
        text_add(out, " --camera");
        add_shell_word(out, camera_name);
    }
    text_format(out, BREAK " --size %dx%d", size[0], size[1]);
    preview_changed(preview);
    if (camera->fov != CAMERA_DEFAULT_FOV)
        text_format(out, " --fov %g", camera->fov);
    text_add(out, camera->orthographic ? " --orthographic" : "");
    text_add(out, style->quality == QUALITY_DRAFT ? " --quality draft" : "");
    if (style->drawing != DRAWING_SHADED)
        text_format(out, BREAK " --draw %s", drawing_names[style->drawing]);
    if (style->ground != GROUND_SHADOW)
        text_format(out, " --ground %s", ground_names[style->ground]);
    if (style->has_ground_height)
        text_format(out, " --ground-height %.15g", style->ground_height);
    if (style->exposure != 0)
        text_format(out, " --exposure %g", style->exposure);
    if (style->sunlight_rgba)
        text_format(out, BREAK " --sun-colour '#%06x'",
                    __builtin_bswap32(style->sunlight_rgba) >> 8);
    if (style->skylight_rgba)
        text_format(out, BREAK " --sky-colour '#%06x'",
                    __builtin_bswap32(style->skylight_rgba) >> 8);
    if (style->haze != HAZE_AUTO)
        text_format(out, style->haze > 0 ? " --haze %g" : " --haze none", style->haze);
    if (style_fineness(style) != 1)
        text_format(out, " --fineness %g", style->fineness);
    if (style->cutaway.side) {
        text_add(out, BREAK " --cutaway ");
        cutaway_format(out, &style->cutaway);
    }
    if (style->has_sun)
        text_format(out, BREAK " --sun %g,%g", style->sun.azimuth, style->sun.elevation);
    if (preview->settings->engine.has_background && rgba_is_opaque(style->sky_rgba))
        text_format(out, " --background '#%02x%02x%02x'", rgba_channel(style->sky_rgba, 0),
                    rgba_channel(style->sky_rgba, 1), rgba_channel(style->sky_rgba, 2));
    else if (preview->settings->engine.has_background)
        text_add(out, " --background transparent");
}

static void add_inspection_options(struct text *out, const struct preview *preview)
{
    const struct inspection *inspection = &preview->inspection;
    const double *at = inspection->node_at;
    const struct heat_map map = preview_heat_map(preview);
    if (inspection->heat)
        text_format(out, BREAK " --heat %s --heat-scale %g", heat_names[inspection->heat],
                    map.scale);
    if (inspection->shows_flaws)
        text_add(out, BREAK " --flaws");
    if (heat_is_by_account(map.by))
        text_format(out, BREAK " --heat-by %s", heat_by_names[map.by]);
    if (inspection->shows_one_tier)
        text_format(out, " --tier %d", inspection->tier);
    if (inspection->shows_octree)
        text_format(out, " --octree %d", inspection->octree_tier);
    if (inspection->has_node)
        text_format(out, BREAK " --node %d,%.0f,%.0f,%.0f", inspection->node_tier, at[0], at[1],
                    at[2]);
    text_add(out, inspection->shows_only_node ? " --only-node" : "");
    if (inspection->only_model)
        text_format(out, " --model %" PRIu64, inspection->only_model);
}

COMMAND(show_render_command)
{
    struct workspace *workspace = &editor->workspace;
    const struct model_build *good = editor->build_queue.good;
    const struct order *order = good ? &good->build.order : NULL;
    const struct world *world = &editor->settings->synth.world;
    struct popup *popup =
        popup_open(workspace, POPUP_PAGE, "%s this view:",
                   project_is_edited(&workspace->project) ? "Once you have saved, this renders"
                                                          : "This renders");
    struct text command = {0};
    text_add(&command, "corbel render");
    add_shell_word(&command, order ? order->root_path : project_main(&workspace->project)->path);
    if (order)
        text_format(&command, " --proc %s", order->root.name);
    for (size_t i = 0; order && i < order->root.definition_count; i++) {
        text_add(&command, BREAK " -D");
        add_shell_word(&command, order->root.definitions[i]);
    }
    if (!editor->settings->synth.leaves_details)
        text_format(&command, " --detail %g", world->detail);
    if (editor->playhead.frame != 1)
        text_format(&command, " --frame %.12g", editor->playhead.frame);
    add_view_options(&command, &editor->preview);
    add_inspection_options(&command, &editor->preview);
    text_add(&command, BREAK " -o");
    add_shell_word(&command, export_name(&popup->arena, editor, ".png"));
    popup->is_command = true;
    popup->words = arena_string(&popup->arena, command.bytes, command.length);
    text_free(&command);
}
