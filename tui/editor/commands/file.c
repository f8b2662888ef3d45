/* Undo, saving, exporting and leaving. */
#include "src/base/file.h"
#include "src/io/format.h"
#include "tui/editor/commands/commands.h"
#include "tui/editor/store.h"

#include <unistd.h>

/* Continues a shell's command on the next line. */
#define BREAK " \\\n   "

COMMAND(undo)
{
    const struct place *place =
        argument ? history_redo(&editor->history) : history_undo(&editor->history);
    if (place)
        editor_adopt(editor, editor_load(editor, &editor->history.text), *place);
    else
        editor_say(editor, LOOK_PLAIN, "Nothing to %s", argument ? "redo" : "undo");
}

COMMAND(save)
{
    store_save(editor, false);
}

COMMAND(save_as)
{
    store_save_as(editor, false);
}

static const char *const endings[] = {[DRAW_TO_PNG] = ".png", [DRAW_TO_MESH] = ".stl"};

/* `data` is one of the endings. */
static void write_export(struct editor *editor, const char *path, const void *data)
{
    editor->preview.wanted_file = (enum drawing_purpose)((const char *const *)data - endings);
    editor->preview.wanted_path = editor_keep(editor, path);
    editor_say(editor, LOOK_PLAIN, "Writing %s…", path);
}

static void export_to(struct editor *editor, const char *typed, const void *data)
{
    const char *ending = *(const char *const *)data;
    struct text path = {0};
    const bool has_ending = data == &endings[DRAW_TO_PNG] ? path_has_ending(typed, ending)
                                                          : mesh_format_of(typed) != MESH_UNKNOWN;
    text_format(&path, "%s%s", typed, has_ending ? "" : ending);
    if (access(path.bytes, F_OK) == 0)
        popup_ask_to_overwrite(editor, path.bytes, "exists already", write_export, data);
    else
        write_export(editor, path.bytes, data);
    text_free(&path);
}

/* The file's name with another ending. */
static const char *export_name(struct arena *arena, const struct editor *editor, const char *ending)
{
    const char *path = editor->store.path;
    const size_t length = strlen(path) - (path_has_ending(path, ".corbel") ? strlen(".corbel") : 0);
    return arena_format(arena, "%.*s%s", (int)length, path, ending);
}

COMMAND(export)
{
    struct arena arena = {0};
    popup_prompt(editor,
                 argument == DRAW_TO_PNG ? "Save the picture as"
                                         : "Save as .stl, .obj, .ply or .glb",
                 export_name(&arena, editor, endings[argument]), NULL, export_to);
    editor->popup.data = &endings[argument];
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

static void add_view_options(struct text *out, const struct preview *preview)
{
    const struct camera *camera = &preview->camera;
    const struct style *style = &preview->style;
    int size[2];
    preview_png_size(preview, size);
    text_format(
        out, BREAK " --eye %.7g,%.7g,%.7g" BREAK " --target %.7g,%.7g,%.7g" BREAK " --size %dx%d",
        camera->eye.x, camera->eye.y, camera->eye.z, camera->target.x, camera->target.y,
        camera->target.z, size[0], size[1]);
    if (camera->fov != CAMERA_DEFAULT_FOV)
        text_format(out, " --fov %g", camera->fov);
    text_add(out, camera->orthographic ? " --orthographic" : "");
    text_add(out, style->quality == QUALITY_DRAFT ? " --quality draft" : "");
    if (style->drawing != DRAWING_SHADED)
        text_format(out, BREAK " --draw %s", drawing_names[style->drawing]);
    if (style->ground != GROUND_SHADOW)
        text_format(out, " --ground %s", ground_names[style->ground]);
    if (style->has_sun)
        text_format(out, BREAK " --sun %g,%g", style->sun.azimuth, style->sun.elevation);
    if (preview->settings->has_background && rgba_is_opaque(style->sky_rgba))
        text_format(out, " --background '#%02x%02x%02x'", rgba_channel(style->sky_rgba, 0),
                    rgba_channel(style->sky_rgba, 1), rgba_channel(style->sky_rgba, 2));
    else if (preview->settings->has_background)
        text_add(out, " --background transparent");
}

COMMAND(show_render_command)
{
    const struct build *build = editor->workshop.good;
    const struct world *world = &editor->settings->synth.world;
    struct popup *popup =
        popup_open(editor, POPUP_PAGE, "%s this view:",
                   store_is_edited(editor) ? "Once you have saved, this renders" : "This renders");
    struct text command = {0};
    text_add(&command, "corbel render");
    add_shell_word(&command, build ? build->root_path : editor->store.path);
    if (build)
        text_format(&command, " --proc %s", build->root.name);
    for (size_t i = 0; build && i < build->root.definition_count; i++) {
        text_add(&command, BREAK " -D");
        add_shell_word(&command, build->root.definitions[i]);
    }
    if (world->detail != 0)
        text_format(&command, " --detail %g", world->detail);
    if (world->time != 1)
        text_format(&command, " --frame %g", world->time);
    add_view_options(&command, &editor->preview);
    text_add(&command, BREAK " -o");
    add_shell_word(&command, export_name(&popup->arena, editor, ".png"));
    popup->words = arena_string(&popup->arena, command.bytes, command.length);
    text_free(&command);
}

COMMAND(help)
{
    popup_open(editor, POPUP_HELP, "Keys");
}

COMMAND(redraw)
{
    editor->wants_restart = true;
}

COMMAND(suspend)
{
    editor->wants_suspend = true;
}

static void save_and_quit(struct editor *editor, const char *text UNUSED, const void *data UNUSED)
{
    store_save(editor, true);
}

static void discard_and_quit(struct editor *editor, const char *text UNUSED,
                             const void *data UNUSED)
{
    editor->quitting = true;
}

COMMAND(quit)
{
    editor->quitting = !store_is_edited(editor);
    if (editor->quitting)
        return;
    struct popup *popup = popup_open(editor, POPUP_QUESTION, "Quit");
    popup->words = "There are unsaved edits. Save them?";
    popup_add(popup, (struct item){"save and quit", .key = 'y', .action = save_and_quit});
    popup_add(popup, (struct item){"quit without saving", .key = 'n', .action = discard_and_quit});
}
