#include "tui/cli/option_table.h"

#include "raster/kernels/sets.h"
#include "src/os/file.h"
#include "src/os/pool.h"
#include "src/vm/synth.h"
#include "tui/cli/values.h"

#include <stdlib.h>

static bool set_proc(struct options *options, const char *value)
{
    options->proc = value;
    return true;
}

static bool set_definition(struct options *options, const char *value)
{
    ARRAY_PUSH(NULL, &options->definitions, value);
    return strchr(value, '=') != NULL;
}

static bool set_threads(struct options *options, const char *value)
{
    int64_t number;
    const bool valid = read_whole(value, 1, POOL_MAX_THREADS, &number);
    options->threads = (int)number;
    return valid;
}

static bool set_memory(struct options *options, const char *value)
{
    return read_size(value, &options->memory);
}

static bool set_timeout(struct options *options, const char *value)
{
    return read_numbers(value, &options->timeout, 1) && options->timeout > 0;
}

static bool set_max_depth(struct options *options, const char *value)
{
    int64_t number;
    const bool valid = read_whole(value, 1, SYNTH_MOST_DEPTH, &number);
    options->max_depth = (uint64_t)number;
    return valid;
}

static bool set_detail(struct options *options, const char *value)
{
    const bool is_auto = strcmp(value, "auto") == 0;
    options->detail = is_auto ? DETAIL_AUTO : DETAIL_BY_SIZE;
    return is_auto ||
           (read_numbers(value, &options->world.detail, 1) && options->world.detail >= 0);
}

static bool set_region(struct options *options, const char *value)
{
    double n[6] = {0};
    const bool valid = read_numbers(value, n, 6);
    const struct vec3 a = vec3(n[0], n[1], n[2]);
    const struct vec3 b = vec3(n[3], n[4], n[5]);
    options->has_region = true;
    options->region = (struct bounds){vec3_min(a, b), vec3_max(a, b)};
    return valid;
}

static bool set_haze(struct options *options, const char *value)
{
    options->style.haze = 0;
    return strcmp(value, "none") == 0 ||
           (read_numbers(value, &options->style.haze, 1) && options->style.haze > 0);
}

static bool set_heat(struct options *options, const char *value)
{
    int index;
    const bool valid = read_word(value, heat_names, &index);
    options->inspection.heat = (enum heat)index;
    return valid;
}

static bool set_heat_scale(struct options *options, const char *value)
{
    return read_numbers(value, &options->inspection.heat_scale, 1) &&
           options->inspection.heat_scale > 0;
}

static bool read_tier(const char *value, int *tier)
{
    int64_t number;
    const bool valid = read_whole(value, 0, 400, &number);
    *tier = (int)number;
    return valid;
}

static bool set_tier(struct options *options, const char *value)
{
    options->inspection.shows_one_tier = true;
    return read_tier(value, &options->inspection.tier);
}

static bool set_octree(struct options *options, const char *value)
{
    options->inspection.shows_octree = true;
    return read_tier(value, &options->inspection.octree_tier);
}

static bool set_node(struct options *options, const char *value)
{
    double n[4] = {0};
    bool valid = read_numbers(value, n, 4) && n[0] >= 0 && n[0] <= 400;
    for (int i = 0; i < 4; i++)
        valid = valid && n[i] == floor(n[i]);
    options->inspection.has_node = true;
    options->inspection.node_tier = valid ? (int)n[0] : 0;
    memcpy(options->inspection.node_at, n + 1, sizeof options->inspection.node_at);
    return valid;
}

static bool set_model(struct options *options, const char *value)
{
    int64_t number;
    const bool valid = read_whole(value, 1, INT64_MAX, &number);
    options->inspection.only_model = (uint64_t)number;
    return valid;
}

static bool set_tree_file(struct options *options, const char *value)
{
    options->tree_file = value;
    return *value != '\0';
}

static bool set_example(struct options *options, const char *value)
{
    options->example = value;
    return true;
}

static bool set_frame(struct options *options, const char *value)
{
    return read_numbers(value, &options->world.time, 1);
}

static bool is_countable(const struct frame_range *range)
{
    return fabs(range->first) <= 1e9 && fabs(range->last) <= 1e9 &&
           (range->step == 0 || (range->last - range->first) / range->step < MOST_IN_SERIES);
}

static bool set_frames(struct options *options, const char *value)
{
    options->has_frames = true;
    options->frames.step = 1;
    return read_range(value, &options->frames) && is_countable(&options->frames);
}

static bool set_rate(struct options *options, const char *value)
{
    return read_numbers(value, &options->frames_per_second, 1) && options->frames_per_second >= 1 &&
           options->frames_per_second <= 1000;
}

static bool set_turntable(struct options *options, const char *value)
{
    int64_t number;
    const bool valid = read_whole(value, 1, MOST_IN_SERIES, &number);
    options->turntable = (int)number;
    return valid;
}

static bool set_sweep(struct options *options, const char *value)
{
    const size_t length = strcspn(value, "=");
    options->sweep = (struct input_sweep){value, .name_length = (int)length};
    return length > 0 && value[length] && read_range(value + length + 1, &options->sweep.values) &&
           is_countable(&options->sweep.values);
}

static bool set_trace_file(struct options *options, const char *value)
{
    options->trace_file = value;
    return path_has_ending(value, ".json") || path_has_ending(value, ".png");
}

static bool set_camera(struct options *options, const char *value)
{
    options->framing.camera_name = value;
    return *value != '\0';
}

static bool read_point(const char *value, struct vec3 *point)
{
    return read_numbers(value, point->at, 3) && vec3_length(*point) < 100 * GEOMETRY_MAX_REACH;
}

static bool set_eye(struct options *options, const char *value)
{
    options->framing.has_eye = true;
    return read_point(value, &options->framing.camera.eye);
}

static bool set_target(struct options *options, const char *value)
{
    options->framing.has_target = true;
    return read_point(value, &options->framing.camera.target);
}

static bool set_fov(struct options *options, const char *value)
{
    options->framing.has_fov = true;
    double *fov = &options->framing.camera.fov;
    return read_numbers(value, fov, 1) && *fov >= LEAST_FOV && *fov <= MOST_FOV;
}

static bool read_bearing(const char *value, struct bearing *bearing)
{
    double angles[2] = {0};
    const bool valid = read_numbers(value, angles, 2) && fabs(angles[1]) <= 90;
    *bearing = (struct bearing){angles[0], angles[1]};
    return valid;
}

static bool set_view(struct options *options, const char *value)
{
    options->framing.has_bearing = true;
    const struct named_view *view = named_view_find(value);
    if (view)
        options->framing.bearing = view->bearing;
    return view || read_bearing(value, &options->framing.bearing);
}

static bool set_quality(struct options *options, const char *value)
{
    int index;
    const bool valid = read_word(value, (const char *const[]){"good", "draft", NULL}, &index);
    options->style.quality = (enum quality)index;
    return valid;
}

static bool set_drawing(struct options *options, const char *value)
{
    int index;
    const bool valid = read_word(value, drawing_names, &index);
    options->style.drawing = (enum drawing)index;
    return valid;
}

static bool set_ground(struct options *options, const char *value)
{
    options->has_ground = true;
    int index;
    const bool valid = read_word(value, ground_names, &index);
    options->style.ground = (enum ground_style)index;
    return valid;
}

static bool set_background(struct options *options, const char *value)
{
    uint32_t rgba = 0;
    const bool valid = strcmp(value, "transparent") == 0 || rgba_parse(value, strlen(value), &rgba);
    options->style.sky_rgba = rgba;
    options->style.floor_rgba = rgba;
    options->has_background = true;
    return valid;
}

static bool set_sun(struct options *options, const char *value)
{
    options->style.has_sun = true;
    return read_bearing(value, &options->style.sun);
}

static bool set_kernels(struct options *options, const char *value)
{
    const struct kernels *usable[KERNELS_MAX];
    options->kernels = NULL;
    for (size_t i = kernels_usable(usable); i-- > 0;)
        if (strcmp(value, usable[i]->name) == 0)
            options->kernels = usable[i];
    return options->kernels != NULL;
}

static bool set_size(struct options *options, const char *value)
{
    return read_extent(value, IMAGE_MAX_SIDE, options->size);
}

static bool set_cells(struct options *options, const char *value)
{
    return read_extent(value, IMAGE_MAX_SIDE / CELL_HEIGHT, options->cells);
}

bool set_display(struct options *options, const char *value)
{
    int index;
    const bool valid = read_word(value, display_names, &index);
    options->display = (enum display)index;
    return valid;
}

static bool set_colours(struct options *options, const char *value)
{
    int index;
    const bool valid = read_word(value, (const char *const[]){"16", "256", "24bit", NULL}, &index);
    options->depth = (enum colour_depth)(COLOURS_16 + index);
    return valid;
}

static bool set_output(struct options *options, const char *value)
{
    options->output = value;
    return *value != '\0';
}

static bool set_dependency_file(struct options *options, const char *value)
{
    options->dependency_file = value;
    return *value != '\0';
}

static bool set_up(struct options *options, const char *value)
{
    int index;
    const bool valid =
        read_word(value + (*value == '+'),
                  (const char *const[]){"X", "Y", "Z", "-X", "-Y", "-Z", NULL}, &index);
    options->up = (struct axis){index % 3, index / 3};
    return valid;
}

static bool set_repeat(struct options *options, const char *value)
{
    int64_t number;
    const bool valid = read_whole(value, 1, 100000, &number);
    options->repeat = (int)number;
    return valid;
}

static bool set_flight(struct options *options, const char *value)
{
    return read_numbers(value, &options->flight, 1) && options->flight > 0 && options->flight < 1e6;
}

#define SWITCH(field) .switch_at = offsetof(struct options, field)

const struct option_spec option_specs[] = {
    {"--output", "-o", OPTIONS_OUTPUT, "where to write; - is standard output", "FILE", set_output,
     .valid = "a path"},
    {"--deps", NULL, OPTIONS_DEPENDENCIES, "write a Makefile rule with every file read", "FILE",
     set_dependency_file, .valid = "a path"},
    {"--region", NULL, OPTIONS_REGION, "only what reaches into a box: two corners", "X,Y,Z,X,Y,Z",
     set_region, .valid = "two corners, X,Y,Z,X,Y,Z"},
    {"--frames", NULL, OPTIONS_FRAMES, "a run of animation frames", "A..B[:STEP]", set_frames,
     .valid = "FIRST..LAST or FIRST..LAST:STEP, rising, and at most a million frames"},
    {"--fps", NULL, OPTIONS_RATE, "animation frames a second (24)", "N", set_rate,
     .valid = "a number from 1 to 1000"},
    {"--turntable", NULL, OPTIONS_SERIES, "so many pictures, once around the model", "N",
     set_turntable, .valid = "a whole number from 1 to 1000000"},
    {"--sweep", NULL, OPTIONS_SERIES, "a picture for each value of an input", "NAME=A..B",
     set_sweep, .valid = "NAME=FIRST..LAST or NAME=FIRST..LAST:STEP, rising"},
    {"--skip-existing", NULL, OPTIONS_SERIES, "leave the pictures that are there already",
     SWITCH(skips_existing)},
    {"--trace", NULL, OPTIONS_TRACE, "write what each thread did: .json or .png", "FILE",
     set_trace_file, .valid = "a path that ends in .json or .png"},
    {"--tree", NULL, OPTIONS_COSTS, "write the tree of calls as Graphviz", "FILE", set_tree_file,
     .valid = "a path"},
    {"--edges", NULL, OPTIONS_COSTS, "count open and non-manifold edges instead",
     SWITCH(counts_edges)},
    {"--from", NULL, OPTIONS_EXAMPLE, "one of 'corbel examples'", "EXAMPLE", set_example,
     .valid = "the name of an example"},
    {"--json", NULL, OPTIONS_JSON, "print JSON", SWITCH(json)},
    {"--check", NULL, OPTIONS_CHECK, "change nothing; fail if a file would change", SWITCH(check)},
    {"--repeat", NULL, OPTIONS_REPEAT, "how many times to measure (9)", "N", set_repeat,
     .valid = "a whole number from 1 to 100000"},
    {"--fly", NULL, OPTIONS_REPEAT, "synthesise once, and fly this far each frame", "METRES",
     set_flight, .valid = "a distance above 0"},
    {"--proc", NULL, OPTIONS_SYNTHESIS, "the root (main, or the one no other calls)", "NAME",
     set_proc, .valid = "a name"},
    {"--define", "-D", OPTIONS_SYNTHESIS, "set an input of the root", "NAME=EXPR", set_definition,
     .valid = "NAME=EXPRESSION"},
    {"--detail", NULL, OPTIONS_SYNTHESIS, "fine where feature >= SIZE, or by the camera",
     "SIZE|auto", set_detail, .valid = "a size in metres, or auto"},
    {"--frame", NULL, OPTIONS_SYNTHESIS, "the animation frame (1)", "N", set_frame,
     .valid = "a number"},
    {"--up", NULL, OPTIONS_SYNTHESIS, "the up axis of a mesh file (Z)", "AXIS", set_up,
     .valid = "X, Y, Z, -X, -Y or -Z"},
    {"--memory", NULL, OPTIONS_SYNTHESIS, "the budget (half of what may be used)", "SIZE",
     set_memory, .valid = "a size such as 512M or 2G"},
    {"--timeout", NULL, OPTIONS_SYNTHESIS, "give up after this long", "SECONDS", set_timeout,
     .valid = "a number of seconds above 0"},
    {"--max-depth", NULL, OPTIONS_SYNTHESIS, "the deepest chain of calls (2000000)", "N",
     set_max_depth, .valid = "a whole number from 1 to 2000000000"},
    {"--size", NULL, OPTIONS_SIZE, "in pixels (1280x800)", "WxH", set_size,
     .valid = "WIDTHxHEIGHT, each from 1 to 16384"},
    {"--cells", NULL, OPTIONS_SIZE, "in characters (the terminal's size)", "COLSxROWS", set_cells,
     .valid = "COLUMNSxROWS, each from 1 to 2048"},
    {"--view", NULL, OPTIONS_PICTURE, "corner, front, back, left, right, top, bottom", "NAME",
     set_view, .valid = "corner, front, back, left, right, top, bottom or AZIMUTH,ELEVATION"},
    {"--eye", NULL, OPTIONS_PICTURE, "where the camera is (to fit the model)", "X,Y,Z", set_eye,
     .valid = "a point X,Y,Z"},
    {"--target", NULL, OPTIONS_PICTURE, "what it looks at (the model's middle)", "X,Y,Z",
     set_target, .valid = "a point X,Y,Z"},
    {"--camera", NULL, OPTIONS_PICTURE, "a scene's camera to look through (its first)", "NAME",
     set_camera, .valid = "a name"},
    {"--fov", NULL, OPTIONS_PICTURE, "the vertical angle of view (30)", "DEGREES", set_fov,
     .valid = "an angle from 0.01 to 179"},
    {"--orthographic", NULL, OPTIONS_PICTURE, "no perspective",
     SWITCH(framing.camera.orthographic)},
    {"--quality", NULL, OPTIONS_PICTURE, "good (the default) or draft", "NAME", set_quality,
     .valid = "draft or good"},
    {"--draw", NULL, OPTIONS_PICTURE, "shaded (the default), wireframe or bounds", "NAME",
     set_drawing, .valid = "shaded, wireframe or bounds"},
    {"--background", NULL, OPTIONS_PICTURE, "'#rrggbb' or transparent", "COLOUR", set_background,
     .valid = "'#rrggbb' or transparent"},
    {"--ground", NULL, OPTIONS_PICTURE, "none, shadow or grid", "NAME", set_ground,
     .valid = "none, shadow or grid"},
    {"--sun", NULL, OPTIONS_PICTURE, "its bearing in degrees (beside the camera)", "AZ,EL", set_sun,
     .valid = "AZIMUTH,ELEVATION in degrees"},
    {"--haze", NULL, OPTIONS_PICTURE, "where half is lost, or none (by the model)", "METRES",
     set_haze, .valid = "a distance in metres, or none"},
    {"--heat", NULL, OPTIONS_PICTURE, "colour by cost, time, triangles, tier and more", "MODE",
     set_heat, .valid = "triangles, cost, time, stack, depth, memory, tier or state"},
    {"--heat-scale", NULL, OPTIONS_PICTURE, "red from this up", "N", set_heat_scale,
     .valid = "a number above 0"},
    {"--tier", NULL, OPTIONS_PICTURE, "show only the models of one tier", "N", set_tier,
     .valid = "a whole number from 0 to 400"},
    {"--octree", NULL, OPTIONS_PICTURE, "show the octree's nodes at a tier", "N", set_octree,
     .valid = "a whole number from 0 to 400"},
    {"--node", NULL, OPTIONS_PICTURE, "highlight one node", "TIER,X,Y,Z", set_node,
     .valid = "four whole numbers, TIER,X,Y,Z"},
    {"--only-node", NULL, OPTIONS_PICTURE, "show only the models in and below it",
     SWITCH(inspection.shows_only_node)},
    {"--model", NULL, OPTIONS_PICTURE, "show only one of its own, from 1", "N", set_model,
     .valid = "a whole number from 1"},
    {"--kernels", NULL, OPTIONS_PICTURE, "plain, sse2, avx2, avx512, neon (the fastest)", "NAME",
     set_kernels, .valid = "one of plain, sse2, avx2, avx512 and neon that this processor runs"},
    {"--display", NULL, OPTIONS_TERMINAL, "ascii, blocks, sixel, kitty (the best there is)", "FORM",
     set_display, .valid = "ascii, blocks, sixel, kitty or auto"},
    {"--colours", NULL, OPTIONS_TERMINAL, "for blocks: 16, 256 or 24bit", "DEPTH", set_colours,
     .valid = "16, 256 or 24bit"},
    {"--threads", "-j", OPTIONS_GENERAL, "how many to use (one for each core)", "N", set_threads,
     .valid = "a whole number from 1 to 1024"},
    {"--help", "-h", OPTIONS_GENERAL, "show this", SWITCH(help)},
    {"--version", NULL, OPTIONS_GENERAL, "show the version", SWITCH(version)},
};

_Static_assert(COUNT_OF(option_specs) <= 64, "each option has a bit in `given`");

const size_t option_spec_count = COUNT_OF(option_specs);
