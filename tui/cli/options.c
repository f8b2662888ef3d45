#include "tui/cli/options.h"

#include "src/base/pool.h"
#include "src/base/suggest.h"
#include "src/synth/synth.h"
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
    options->world.detail = 0;
    return strcmp(value, "auto") == 0 ||
           (read_numbers(value, &options->world.detail, 1) && options->world.detail >= 0);
}

static bool set_frame(struct options *options, const char *value)
{
    return read_numbers(value, &options->world.time, 1);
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
    double *fov = &options->framing.camera.fov;
    return read_numbers(value, fov, 1) && *fov >= 0.01 && *fov <= 179;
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

static bool set_display(struct options *options, const char *value)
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

struct option_spec {
    const char *name;
    const char *letter; /* or NULL */
    enum option_group group;
    const char *help;
    const char *value; /* its name; NULL for a switch */
    bool (*set)(struct options *options, const char *value);
    const char *valid; /* completes "takes ..." */
    size_t switch_at;
};

#define SWITCH(field) .switch_at = offsetof(struct options, field)

static const struct option_spec specs[] = {
    {"--output", "-o", OPTIONS_OUTPUT, "where to write; - is standard output", "FILE", set_output,
     .valid = "a path"},
    {"--deps", NULL, OPTIONS_DEPENDENCIES, "write a Makefile rule with every file read", "FILE",
     set_dependency_file, .valid = "a path"},
    {"--json", NULL, OPTIONS_JSON, "print JSON", SWITCH(json)},
    {"--check", NULL, OPTIONS_CHECK, "change nothing; fail if a file would change", SWITCH(check)},
    {"--repeat", NULL, OPTIONS_REPEAT, "how many times to measure (9)", "N", set_repeat,
     .valid = "a whole number from 1 to 100000"},
    {"--proc", NULL, OPTIONS_SYNTHESIS, "the root (main, or the one no other calls)", "NAME",
     set_proc, .valid = "a name"},
    {"--define", "-D", OPTIONS_SYNTHESIS, "set an input of the root", "NAME=EXPR", set_definition,
     .valid = "NAME=EXPRESSION"},
    {"--detail", NULL, OPTIONS_SYNTHESIS, "take fine where feature >= SIZE (0)", "SIZE", set_detail,
     .valid = "a size in metres, or auto"},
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

_Static_assert(COUNT_OF(specs) <= 64, "each option has a bit in `given`");

/* Sets `*attached` to the value in the same word, or NULL. */
static const struct option_spec *find_spec(const char *word, const char **attached)
{
    for (const struct option_spec *spec = specs; spec < specs + COUNT_OF(specs); spec++) {
        const size_t length = strlen(spec->name);
        if (strncmp(word, spec->name, length) == 0 &&
            (word[length] == '\0' || word[length] == '=')) {
            *attached = word[length] ? word + length + 1 : NULL;
            return spec;
        }
        if (spec->letter && strncmp(word, spec->letter, 2) == 0) {
            *attached = word[2] ? word + 2 : NULL;
            return spec;
        }
    }
    return NULL;
}

static void report_unknown(const char *word, struct text *error)
{
    struct text name = {0};
    text_append(&name, word, strcspn(word, "="));
    struct suggestion suggestion = {.typed = name.bytes};
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        suggest_offer(&suggestion, specs[i].name);
    text_format(error, "there is no option '%s'%s", name.bytes, suggest_phrase(&suggestion));
    text_free(&name);
}

static bool apply(struct options *options, const struct option_spec *spec, const char *value,
                  struct text *error)
{
    options->given |= (uint64_t)1 << (spec - specs);
    if (!spec->value && !value)
        *((bool *)options + spec->switch_at) = true;
    else if (!spec->value)
        text_format(error, "%s takes no value", spec->name);
    else if (!value)
        text_format(error, "%s needs a value: %s", spec->name, spec->valid);
    else if (!spec->set(options, value))
        text_format(error, "%s takes %s, not '%s'", spec->name, spec->valid, value);
    return error->length == 0;
}

static bool settle(struct options *options, struct text *error)
{
    const struct framing *framing = &options->framing;
    if (framing->has_eye && framing->has_target &&
        vec3_length(vec3_subtract(framing->camera.eye, framing->camera.target)) == 0)
        text_add(error, "--eye and --target are the same point");
    /* A picture without a background is for laying over something, which has its own ground. */
    if (!options->has_ground && !rgba_is_opaque(options->style.floor_rgba))
        options->style.ground = GROUND_NONE;
    return error->length == 0;
}

bool options_parse(struct options *options, int count, char **arguments, struct text *error)
{
    *options = (struct options){
        .world.time = 1, .up.index = 2, .framing = framing_default(), .style = style_default()};
    const char *display = getenv("CORBEL_DISPLAY");
    if (display && *display && !set_display(options, display)) {
        text_format(error, "CORBEL_DISPLAY is ascii, blocks, sixel, kitty or auto, not '%s'",
                    display);
        return false;
    }
    bool only_words = false;
    for (int i = 0; i < count; i++) {
        const char *word = arguments[i];
        if (only_words || word[0] != '-' || word[1] == '\0') {
            ARRAY_PUSH(NULL, &options->words, word);
            continue;
        }
        only_words = strcmp(word, "--") == 0;
        if (only_words)
            continue;
        const char *value = NULL;
        const struct option_spec *spec = find_spec(word, &value);
        if (!spec) {
            report_unknown(word, error);
            return false;
        }
        if (spec->value && !value && i + 1 < count)
            value = arguments[++i];
        if (!apply(options, spec, value, error))
            return false;
    }
    return settle(options, error);
}

void options_free(struct options *options)
{
    free(options->words.items);
    free(options->definitions.items);
}

const char *options_outside(const struct options *options, uint32_t groups)
{
    for (size_t i = 0; i < COUNT_OF(specs); i++)
        if (options->given >> i & 1 && !(specs[i].group & groups))
            return specs[i].name;
    return NULL;
}

void options_describe(struct text *out, uint32_t groups)
{
    enum { HELP_COLUMN = 28 };
    for (const struct option_spec *spec = specs; spec < specs + COUNT_OF(specs); spec++) {
        if (!(spec->group & groups))
            continue;
        const size_t start = out->length;
        text_format(out, "  %2s%s %s %s", spec->letter ? spec->letter : "",
                    spec->letter ? "," : " ", spec->name, spec->value ? spec->value : "");
        text_repeat(out, ' ', HELP_COLUMN - (out->length - start));
        text_format(out, "%s\n", spec->help);
    }
}
