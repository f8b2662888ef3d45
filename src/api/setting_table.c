#include "src/api/setting_table.h"

#include "raster/kernels/sets.h"
#include "src/api/setting_values.h"
#include "src/vm/synth.h"

static bool set_memory(struct settings *settings, const char *value)
{
    return read_size(value, &settings->memory);
}

static bool set_reuse(struct settings *settings, const char *value)
{
    settings->reuses_nothing = strcmp(value, "0") == 0;
    return settings->reuses_nothing || read_size(value, &settings->reuse);
}

static bool set_timeout(struct settings *settings, const char *value)
{
    return read_numbers(value, &settings->timeout, 1) && settings->timeout > 0;
}

static bool set_max_depth(struct settings *settings, const char *value)
{
    int64_t number;
    const bool valid = read_whole(value, 1, SYNTH_MOST_DEPTH, &number);
    settings->max_depth = (uint64_t)number;
    return valid;
}

static bool set_detail(struct settings *settings, const char *value)
{
    const bool is_auto = strcmp(value, "auto") == 0;
    settings->detail = is_auto ? DETAIL_AUTO : DETAIL_BY_SIZE;
    return is_auto ||
           (read_numbers(value, &settings->world.detail, 1) && settings->world.detail >= 0);
}

static bool set_region(struct settings *settings, const char *value)
{
    double n[6] = {0};
    const bool valid = read_numbers(value, n, 6);
    const struct vec3 a = vec3(n[0], n[1], n[2]);
    const struct vec3 b = vec3(n[3], n[4], n[5]);
    settings->has_region = true;
    settings->region = (struct bounds){vec3_min(a, b), vec3_max(a, b)};
    return valid;
}

static bool set_haze(struct settings *settings, const char *value)
{
    settings->style.haze = 0;
    return strcmp(value, "none") == 0 ||
           (read_numbers(value, &settings->style.haze, 1) && settings->style.haze > 0);
}

static bool set_fineness(struct settings *settings, const char *value)
{
    double *fineness = &settings->style.fineness;
    return read_numbers(value, fineness, 1) && *fineness >= LEAST_FINENESS &&
           *fineness <= MOST_FINENESS;
}

static bool set_cutaway(struct settings *settings, const char *value)
{
    return read_cutaway(value, &settings->style.cutaway);
}

static bool set_heat(struct settings *settings, const char *value)
{
    int index;
    const bool valid = read_word(value, heat_names, &index);
    settings->inspection.heat = (enum heat)index;
    return valid;
}

static bool set_heat_by(struct settings *settings, const char *value)
{
    int index;
    const bool valid = read_word(value, heat_by_names, &index);
    settings->inspection.heat_by = (enum heat_by)index;
    if (!settings->inspection.heat)
        settings->inspection.heat = HEAT_TRIANGLES;
    return valid;
}

static bool set_heat_scale(struct settings *settings, const char *value)
{
    return read_numbers(value, &settings->inspection.heat_scale, 1) &&
           settings->inspection.heat_scale > 0;
}

static bool read_tier(const char *value, int *tier)
{
    int64_t number;
    const bool valid = read_whole(value, 0, 400, &number);
    *tier = (int)number;
    return valid;
}

static bool set_tier(struct settings *settings, const char *value)
{
    settings->inspection.shows_one_tier = true;
    return read_tier(value, &settings->inspection.tier);
}

static bool set_octree(struct settings *settings, const char *value)
{
    settings->inspection.shows_octree = true;
    return read_tier(value, &settings->inspection.octree_tier);
}

static bool set_node(struct settings *settings, const char *value)
{
    double n[4] = {0};
    bool valid = read_numbers(value, n, 4) && n[0] >= 0 && n[0] <= 400;
    for (int i = 0; i < 4; i++)
        valid = valid && n[i] == floor(n[i]);
    settings->inspection.has_node = true;
    settings->inspection.node_tier = valid ? (int)n[0] : 0;
    memcpy(settings->inspection.node_at, n + 1, sizeof settings->inspection.node_at);
    return valid;
}

static bool set_model(struct settings *settings, const char *value)
{
    int64_t number;
    const bool valid = read_whole(value, 1, INT64_MAX, &number);
    settings->inspection.only_model = (uint64_t)number;
    return valid;
}

static bool set_frame(struct settings *settings, const char *value)
{
    return read_numbers(value, &settings->world.time, 1);
}

static bool set_frames(struct settings *settings, const char *value)
{
    settings->has_frames = true;
    settings->frames.step = 1;
    return read_range(value, &settings->frames) && range_is_countable(&settings->frames);
}

static bool set_rate(struct settings *settings, const char *value)
{
    return read_numbers(value, &settings->frames_per_second, 1) &&
           settings->frames_per_second >= 1 && settings->frames_per_second <= 1000;
}

static bool set_camera(struct settings *settings, const char *value)
{
    settings->framing.camera_name = value;
    return *value != '\0';
}

static bool read_point(const char *value, struct vec3 *point)
{
    return read_numbers(value, point->at, 3) && vec3_length(*point) < 100 * GEOMETRY_MAX_REACH;
}

static bool set_eye(struct settings *settings, const char *value)
{
    settings->framing.has_eye = true;
    return read_point(value, &settings->framing.camera.eye);
}

static bool set_target(struct settings *settings, const char *value)
{
    settings->framing.has_target = true;
    return read_point(value, &settings->framing.camera.target);
}

static bool set_fov(struct settings *settings, const char *value)
{
    settings->framing.has_fov = true;
    double *fov = &settings->framing.camera.fov;
    return read_numbers(value, fov, 1) && *fov >= LEAST_FOV && *fov <= MOST_FOV;
}

static bool read_bearing(const char *value, struct bearing *bearing)
{
    double angles[2] = {0};
    const bool valid = read_numbers(value, angles, 2) && fabs(angles[1]) <= 90;
    *bearing = (struct bearing){angles[0], angles[1]};
    return valid;
}

static bool set_view(struct settings *settings, const char *value)
{
    settings->framing.has_bearing = true;
    const struct named_view *view = named_view_find(value);
    if (view)
        settings->framing.bearing = view->bearing;
    return view || read_bearing(value, &settings->framing.bearing);
}

static bool set_quality(struct settings *settings, const char *value)
{
    int index;
    const bool valid = read_word(value, (const char *const[]){"good", "draft", NULL}, &index);
    settings->style.quality = (enum quality)index;
    return valid;
}

static bool set_drawing(struct settings *settings, const char *value)
{
    int index;
    const bool valid = read_word(value, drawing_names, &index);
    settings->style.drawing = (enum drawing)index;
    return valid;
}

static bool set_ground(struct settings *settings, const char *value)
{
    settings->has_ground = true;
    int index;
    const bool valid = read_word(value, ground_names, &index);
    settings->style.ground = (enum ground_style)index;
    return valid;
}

static bool set_background(struct settings *settings, const char *value)
{
    uint32_t rgba = 0;
    const bool valid = strcmp(value, "transparent") == 0 || rgba_parse(value, strlen(value), &rgba);
    settings->style.sky_rgba = rgba;
    settings->style.floor_rgba = rgba;
    settings->has_background = true;
    return valid;
}

static bool set_sun(struct settings *settings, const char *value)
{
    settings->style.has_sun = true;
    return read_bearing(value, &settings->style.sun);
}

static bool set_sun_colour(struct settings *settings, const char *value)
{
    return strlen(value) == 7 && rgba_parse(value, 7, &settings->style.sunlight_rgba);
}

static bool set_sky_colour(struct settings *settings, const char *value)
{
    return strlen(value) == 7 && rgba_parse(value, 7, &settings->style.skylight_rgba);
}

static bool set_exposure(struct settings *settings, const char *value)
{
    return read_numbers(value, &settings->style.exposure, 1) &&
           fabs(settings->style.exposure) <= 10;
}

static bool set_ground_height(struct settings *settings, const char *value)
{
    settings->style.has_ground_height = true;
    return read_numbers(value, &settings->style.ground_height, 1) &&
           fabs(settings->style.ground_height) <= 1e9;
}

static bool set_kernels(struct settings *settings, const char *value)
{
    const struct kernels *usable[KERNELS_MAX];
    settings->kernels = NULL;
    for (size_t i = kernels_usable(usable); i-- > 0;)
        if (strcmp(value, usable[i]->name) == 0)
            settings->kernels = usable[i];
    return settings->kernels != NULL;
}

static bool set_size(struct settings *settings, const char *value)
{
    return read_extent(value, IMAGE_MAX_SIDE, settings->size);
}

static bool set_up(struct settings *settings, const char *value)
{
    int index;
    const bool valid =
        read_word(value + (*value == '+'),
                  (const char *const[]){"X", "Y", "Z", "-X", "-Y", "-Z", NULL}, &index);
    settings->up = (struct axis){index % 3, index / 3};
    return valid;
}

static bool set_unit(struct settings *settings, const char *value)
{
    int index;
    settings->has_unit = read_word(value, unit_symbols, &index);
    settings->unit = (enum unit)index;
    return settings->has_unit;
}

static bool set_view_width(struct settings *settings, const char *value)
{
    struct framing *framing = &settings->framing;
    framing->camera.orthographic = true;
    return read_numbers(value, &framing->width, 1) && framing->width >= 1e-9 &&
           framing->width <= 1e12;
}

static bool set_grid(struct settings *settings, const char *value)
{
    double *spacing = &settings->style.grid_spacing;
    settings->style.ground = GROUND_GRID;
    settings->has_ground = true;
    settings->figure.plain.tells_grid = true;
    *spacing = 0;
    return strcmp(value, "auto") == 0 ||
           (read_numbers(value, spacing, 1) && *spacing >= 1e-9 && *spacing <= 1e12);
}

static bool set_label(struct settings *settings, const char *value)
{
    return figure_add_labels(&settings->figure, value);
}

static bool set_legend(struct settings *settings, const char *value)
{
    return figure_add_legend(&settings->figure, value);
}

#define SWITCH(field) .switch_at = offsetof(struct settings, field)

const struct setting_spec setting_specs[] = {
    {"--region", NULL, SETTINGS_MESH, "only what reaches into a box: two corners", "X,Y,Z,X,Y,Z",
     set_region, .valid = "two corners, X,Y,Z,X,Y,Z"},
    {"--centre", NULL, SETTINGS_MESH, "move the middle of the model to the origin",
     SWITCH(centres)},
    {"--solid", NULL, SETTINGS_SOLID, "take the model as one solid, without overlaps",
     SWITCH(unites)},
    {"--instancing", NULL, SETTINGS_MESH, "in glTF, one node for all copies of a mesh",
     SWITCH(uses_instancing)},
    {"--frames", NULL, SETTINGS_FRAMES, "a run of animation frames", "A..B[:STEP]", set_frames,
     .valid = "FIRST..LAST or FIRST..LAST:STEP, rising, and at most a million frames"},
    {"--fps", NULL, SETTINGS_RATE, "animation frames a second (24)", "N", set_rate,
     .valid = "a number from 1 to 1000"},
    {"--detail", NULL, SETTINGS_SYNTHESIS, "fine where feature >= SIZE, or by the camera",
     "SIZE|auto", set_detail, .valid = "a size in metres, or auto"},
    {"--frame", NULL, SETTINGS_SYNTHESIS, "the animation frame (1)", "N", set_frame,
     .valid = "a number"},
    {"--up", NULL, SETTINGS_SYNTHESIS, "the up axis of a mesh file (Z)", "AXIS", set_up,
     .valid = "X, Y, Z, -X, -Y or -Z"},
    {"--unit", NULL, SETTINGS_SYNTHESIS, "of a mesh file's numbers: mm, cm, m or in (m)", "UNIT",
     set_unit, .valid = "mm, cm, m or in"},
    {"--memory", NULL, SETTINGS_SYNTHESIS, "the budget (half of what may be used)", "SIZE",
     set_memory, .valid = "a size such as 512M or 2G"},
    {"--reuse", NULL, SETTINGS_SYNTHESIS, "for keeping costly results (up to 1G); 0 for none",
     "SIZE", set_reuse, .valid = "a size such as 512M or 2G, or 0"},
    {"--timeout", NULL, SETTINGS_SYNTHESIS, "give up after this long", "SECONDS", set_timeout,
     .valid = "a number of seconds above 0"},
    {"--max-depth", NULL, SETTINGS_SYNTHESIS, "the deepest chain of calls (2000000)", "N",
     set_max_depth, .valid = "a whole number from 1 to 2000000000"},
    {"--size", NULL, SETTINGS_SIZE, "in pixels (1280x800)", "WxH", set_size,
     .valid = "WIDTHxHEIGHT, each from 1 to 16384"},
    {"--view", NULL, SETTINGS_PICTURE, "corner, front, back, left, right, top, bottom", "NAME",
     set_view, .valid = "corner, front, back, left, right, top, bottom or AZIMUTH,ELEVATION"},
    {"--eye", NULL, SETTINGS_PICTURE, "where the camera is (to fit the model)", "X,Y,Z", set_eye,
     .valid = "a point X,Y,Z"},
    {"--target", NULL, SETTINGS_PICTURE, "what it looks at (the model's middle)", "X,Y,Z",
     set_target, .valid = "a point X,Y,Z"},
    {"--camera", NULL, SETTINGS_PICTURE, "a scene's camera to look through (its first)", "NAME",
     set_camera, .valid = "a name"},
    {"--fov", NULL, SETTINGS_PICTURE, "the vertical angle of view (30)", "DEGREES", set_fov,
     .valid = "an angle from 0.01 to 179"},
    {"--orthographic", NULL, SETTINGS_PICTURE, "no perspective",
     SWITCH(framing.camera.orthographic)},
    {"--quality", NULL, SETTINGS_PICTURE, "good (the default) or draft", "NAME", set_quality,
     .valid = "draft or good"},
    {"--draw", NULL, SETTINGS_PICTURE, "shaded (the default), wireframe or bounds", "NAME",
     set_drawing, .valid = "shaded, wireframe or bounds"},
    {"--background", NULL, SETTINGS_PICTURE, "'#rrggbb' or transparent", "COLOUR", set_background,
     .valid = "'#rrggbb' or transparent"},
    {"--ground", NULL, SETTINGS_PICTURE, "none, shadow or grid", "NAME", set_ground,
     .valid = "none, shadow or grid"},
    {"--sun", NULL, SETTINGS_PICTURE, "its bearing in degrees (beside the camera)", "AZ,EL",
     set_sun, .valid = "AZIMUTH,ELEVATION in degrees"},
    {"--sun-colour", NULL, SETTINGS_PICTURE, "tint the sunlight ('#ffffff')", "COLOUR",
     set_sun_colour, .valid = "'#rrggbb'"},
    {"--sky-colour", NULL, SETTINGS_PICTURE, "tint the light from the sky ('#ffffff')", "COLOUR",
     set_sky_colour, .valid = "'#rrggbb'"},
    {"--exposure", NULL, SETTINGS_PICTURE, "1 doubles the light, -1 halves it (0)", "STOPS",
     set_exposure, .valid = "a number from -10 to 10"},
    {"--ground-height", NULL, SETTINGS_PICTURE, "where shadows fall (the model's bottom)", "METRES",
     set_ground_height, .valid = "a height in metres"},
    {"--haze", NULL, SETTINGS_PICTURE, "where half is lost, or none (by the model)", "METRES",
     set_haze, .valid = "a distance in metres, or none"},
    {"--cutaway", NULL, SETTINGS_PICTURE, "hide what is past a plane, as in Z=2 or -Y=50%",
     "AXIS[=PLACE]", set_cutaway,
     .valid = "none, or X, Y, Z, -X, -Y or -Z and perhaps a place, as in Z=2 or -Y=50%"},
    {"--fineness", NULL, SETTINGS_PICTURE, "2 makes auto detail twice as fine (1)", "N",
     set_fineness, .valid = "a number from 0.015625 to 64"},
    {"--flaws", NULL, SETTINGS_PICTURE, "show open edges in red, flipped faces in blue",
     SWITCH(inspection.shows_flaws)},
    {"--view-width", NULL, SETTINGS_FIGURE, "an orthographic view that is this wide", "METRES",
     set_view_width, .valid = "a width above 0"},
    {"--scale-bar", NULL, SETTINGS_FIGURE, "add a scale bar", SWITCH(figure.plain.has_scale_bar)},
    {"--axes", NULL, SETTINGS_FIGURE, "show the directions of X, Y and Z",
     SWITCH(figure.plain.has_axes)},
    {"--grid", NULL, SETTINGS_FIGURE, "a grid on the ground, with its spacing", "METRES|auto",
     set_grid, .valid = "a spacing above 0, or auto"},
    {"--label", NULL, SETTINGS_FIGURE, "label a point", "X,Y,Z=TEXT", set_label,
     .valid = "X,Y,Z=TEXT or X,Y=TEXT, at most 32 times"},
    {"--legend", NULL, SETTINGS_FIGURE, "add a line to the legend", "COLOUR=TEXT", set_legend,
     .valid = "TEXT, #rrggbb=TEXT or #rrggbb,#rrggbb=LOW..HIGH, at most 32 times"},
    {"--heat", NULL, SETTINGS_PICTURE, "colour by cost, time, triangles, tier and more", "MODE",
     set_heat, .valid = "triangles, cost, time, stack, depth, memory, tier or state"},
    {"--heat-by", NULL, SETTINGS_PICTURE, "what has one colour in a heat map", "WHAT", set_heat_by,
     .valid = "auto, model, procedure or row"},
    {"--heat-scale", NULL, SETTINGS_PICTURE, "red from this up", "N", set_heat_scale,
     .valid = "a number above 0"},
    {"--tier", NULL, SETTINGS_PICTURE, "show only the models of one tier", "N", set_tier,
     .valid = "a whole number from 0 to 400"},
    {"--octree", NULL, SETTINGS_PICTURE, "show the octree's nodes at a tier", "N", set_octree,
     .valid = "a whole number from 0 to 400"},
    {"--node", NULL, SETTINGS_PICTURE, "highlight one node", "TIER,X,Y,Z", set_node,
     .valid = "four whole numbers, TIER,X,Y,Z"},
    {"--only-node", NULL, SETTINGS_PICTURE, "show only the models in and below it",
     SWITCH(inspection.shows_only_node)},
    {"--model", NULL, SETTINGS_PICTURE, "show only one of its own, from 1", "N", set_model,
     .valid = "a whole number from 1"},
    {"--kernels", NULL, SETTINGS_PICTURE, "plain, sse2, avx2, avx512, neon (the fastest)", "NAME",
     set_kernels, .valid = "one of plain, sse2, avx2, avx512 and neon that this processor runs"},
    {0},
};

bool setting_apply(struct settings *settings, const struct setting_spec *spec, const char *value,
                   struct text *error)
{
    if (!spec->value && !value)
        *((bool *)settings + spec->switch_at) = true;
    else if (!spec->value)
        text_format(error, "%s takes no value", spec->name);
    else if (!value)
        text_format(error, "%s needs a value: %s", spec->name, spec->valid);
    else if (!spec->set(settings, value))
        text_format(error, "%s takes %s, not '%s'", spec->name, spec->valid, value);
    return error->length == 0;
}
