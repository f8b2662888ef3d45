#include "tui/cli/option_table.h"

#include "src/api/setting_values.h"
#include "src/os/file.h"
#include "src/os/pool.h"
#include "tui/cli/sweep.h"

static struct options *around(struct settings *settings)
{
    _Static_assert(offsetof(struct options, settings) == 0, "the settings come first");
    return (struct options *)settings;
}

static bool set_proc(struct settings *settings, const char *value)
{
    around(settings)->proc = value;
    return true;
}

static bool set_definition(struct settings *settings, const char *value)
{
    ARRAY_PUSH(NULL, &around(settings)->definitions, value);
    return strchr(value, '=') != NULL;
}

static bool set_threads(struct settings *settings, const char *value)
{
    int64_t number;
    const bool valid = read_whole(value, 1, POOL_MAX_THREADS, &number);
    around(settings)->threads = (int)number;
    return valid;
}

static bool set_tree_file(struct settings *settings, const char *value)
{
    around(settings)->tree_file = value;
    return *value != '\0';
}

static bool set_example(struct settings *settings, const char *value)
{
    around(settings)->example = value;
    return true;
}

static bool set_turntable(struct settings *settings, const char *value)
{
    int64_t number;
    const bool valid = read_whole(value, 1, MOST_IN_SERIES, &number);
    around(settings)->turntable = (int)number;
    return valid;
}

static bool set_sweep(struct settings *settings, const char *value)
{
    ARRAY_PUSH(NULL, &around(settings)->sweeps, value);
    return sweep_is_well_formed(value);
}

static bool set_variants_file(struct settings *settings, const char *value)
{
    around(settings)->variants_file = value;
    return *value != '\0';
}

static bool set_labels_file(struct settings *settings, const char *value)
{
    around(settings)->labels_file = value;
    return *value != '\0';
}

static bool set_camera_file(struct settings *settings, const char *value)
{
    around(settings)->camera_file = value;
    return *value != '\0';
}

static bool set_trace_file(struct settings *settings, const char *value)
{
    around(settings)->trace_file = value;
    return path_has_ending(value, ".json") || path_has_ending(value, ".png");
}

static bool set_cells(struct settings *settings, const char *value)
{
    return read_extent(value, IMAGE_MAX_SIDE / CELL_HEIGHT, around(settings)->cells);
}

bool set_display(struct settings *settings, const char *value)
{
    int index;
    const bool valid = read_word(value, display_names, &index);
    around(settings)->display = (enum display)index;
    return valid;
}

static bool set_colours(struct settings *settings, const char *value)
{
    int index;
    const bool valid = read_word(value, (const char *const[]){"16", "256", "24bit", NULL}, &index);
    around(settings)->depth = (enum colour_depth)(COLOURS_16 + index);
    return valid;
}

static bool set_output(struct settings *settings, const char *value)
{
    around(settings)->output = value;
    return *value != '\0';
}

static bool set_dependency_file(struct settings *settings, const char *value)
{
    around(settings)->dependency_file = value;
    return *value != '\0';
}

static bool set_repeat(struct settings *settings, const char *value)
{
    int64_t number;
    const bool valid = read_whole(value, 1, 100000, &number);
    around(settings)->repeat = (int)number;
    return valid;
}

static bool set_flight(struct settings *settings, const char *value)
{
    return read_numbers(value, &around(settings)->flight, 1) && around(settings)->flight > 0 &&
           around(settings)->flight < 1e6;
}

#define SWITCH(field) .switch_at = offsetof(struct options, field)

static const struct setting_spec task_specs[] = {
    {"--output", "-o", OPTIONS_OUTPUT, "where to write; - is standard output", "FILE", set_output,
     .valid = "a path"},
    {"--deps", NULL, OPTIONS_DEPENDENCIES, "write a Makefile rule with every file read", "FILE",
     set_dependency_file, .valid = "a path"},
    {"--turntable", NULL, OPTIONS_SERIES, "so many pictures, once around the model", "N",
     set_turntable, .valid = "a whole number from 1 to 1000000"},
    {"--sweep", NULL, OPTIONS_VARIANTS, "run for each value of an input; two make a grid",
     "NAME=VALUES", set_sweep,
     .valid = "NAME=FIRST..LAST or NAME=FIRST..LAST:STEP, rising, or NAME=A,B,C"},
    {"--variants", NULL, OPTIONS_VARIANTS, "run for each row of a table of inputs", "FILE",
     set_variants_file, .valid = "a path"},
    {"--animate", NULL, OPTIONS_SERIES, "write them as one animated PNG", SWITCH(animates)},
    {"--skip-existing", NULL, OPTIONS_SERIES, "leave the pictures that are there already",
     SWITCH(skips_existing)},
    {"--labels", NULL, SETTINGS_FIGURE, "label the points in a table: x, y, z and label", "FILE",
     set_labels_file, .valid = "a path"},
    {"--crop", NULL, SETTINGS_FIGURE, "cut the empty background off a PNG",
     SWITCH(settings.figure.plain.crops)},
    {"--camera-json", NULL, SETTINGS_FIGURE, "write the camera that was chosen", "FILE",
     set_camera_file, .valid = "a path"},
    {"--trace", NULL, OPTIONS_TRACE, "write what each thread did: .json or .png", "FILE",
     set_trace_file, .valid = "a path that ends in .json or .png"},
    {"--tree", NULL, OPTIONS_COSTS, "write the tree of calls as Graphviz", "FILE", set_tree_file,
     .valid = "a path"},
    {"--edges", NULL, OPTIONS_COSTS, "count open and non-manifold edges instead",
     SWITCH(counts_edges)},
    {"--closed", NULL, OPTIONS_COSTS, "list the models, and fail if any has open edges",
     SWITCH(wants_closed)},
    {"--from", NULL, OPTIONS_EXAMPLE, "one of 'corbel examples'", "EXAMPLE", set_example,
     .valid = "the name of an example"},
    {"--json", NULL, OPTIONS_JSON, "print JSON", SWITCH(json)},
    {"--check", NULL, OPTIONS_CHECK, "change nothing; fail if a file would change", SWITCH(check)},
    {"--repeat", NULL, OPTIONS_REPEAT, "how many times to measure (9)", "N", set_repeat,
     .valid = "a whole number from 1 to 100000"},
    {"--fly", NULL, OPTIONS_REPEAT, "synthesise once, and fly this far each frame", "METRES",
     set_flight, .valid = "a distance above 0"},
    {"--proc", NULL, SETTINGS_SYNTHESIS, "the root (main, or the one no other calls)", "NAME",
     set_proc, .valid = "a name"},
    {"--define", "-D", SETTINGS_SYNTHESIS, "set an input of the root", "NAME=EXPR", set_definition,
     .valid = "NAME=EXPRESSION"},
    {0},
};

static const struct setting_spec surroundings_specs[] = {
    {"--cells", NULL, SETTINGS_SIZE, "in characters (the terminal's size)", "COLSxROWS", set_cells,
     .valid = "COLUMNSxROWS, each from 1 to 2048"},
    {"--display", NULL, OPTIONS_TERMINAL, "ascii, blocks, sixel, kitty, iterm (the best found)",
     "FORM", set_display, .valid = "ascii, blocks, sixel, kitty, iterm or auto"},
    {"--colours", NULL, OPTIONS_TERMINAL, "for blocks: 16, 256 or 24bit", "DEPTH", set_colours,
     .valid = "16, 256 or 24bit"},
    {"--threads", "-j", OPTIONS_GENERAL, "how many to use (one for each core)", "N", set_threads,
     .valid = "a whole number from 1 to 1024"},
    {"--help", "-h", OPTIONS_GENERAL, "show this", SWITCH(help)},
    {"--version", NULL, OPTIONS_GENERAL, "show the version", SWITCH(version)},
    {0},
};

const struct setting_spec *const option_tables[] = {task_specs, setting_specs, surroundings_specs,
                                                    NULL};
