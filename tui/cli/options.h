/* The command line's options: one table serves parsing and --help. */
#ifndef CORBEL_TUI_CLI_OPTIONS_H
#define CORBEL_TUI_CLI_OPTIONS_H

#include "raster/camera/style.h"
#include "raster/draw/kernels.h"
#include "raster/view/framing.h"
#include "raster/view/scenery.h"
#include "src/api/film.h"
#include "src/base/array.h"
#include "src/ops/op.h"
#include "tui/term/abilities.h"

/* Each option belongs to one group, and each command takes some groups. */
enum option_group {
    OPTIONS_GENERAL = 1,
    OPTIONS_SYNTHESIS = 2,
    OPTIONS_PICTURE = 4,
    OPTIONS_SIZE = 8,
    OPTIONS_TERMINAL = 16,
    OPTIONS_OUTPUT = 32,
    OPTIONS_JSON = 64,
    OPTIONS_REPEAT = 128,
    OPTIONS_CHECK = 256,
    OPTIONS_DEPENDENCIES = 512,
    OPTIONS_REGION = 1024,
    OPTIONS_COSTS = 2048,
    OPTIONS_FRAMES = 4096,
    OPTIONS_SERIES = 8192,
    OPTIONS_RATE = 16384,
    OPTIONS_TRACE = 32768,
    OPTIONS_EXAMPLE = 65536,
};

enum { MOST_IN_SERIES = 1000000 };

enum detail_mode { DETAIL_UNSAID, DETAIL_BY_SIZE, DETAIL_AUTO };

/* A run of values for an input of the root. */
struct input_sweep {
    const char *text; /* NAME=...; NULL if there is none */
    int name_length;
    struct frame_range values; /* with a step of 0 if none was given */
};

struct options {
    ARRAY(const char *) words; /* that are no options */
    uint64_t given;            /* a bit for each entry of the table */
    bool help;
    bool version;

    const char *proc;
    ARRAY(const char *) definitions;
    int threads; /* 0 for the default, as with the other numbers */
    size_t memory;
    double timeout;
    uint64_t max_depth;
    struct world world;
    enum detail_mode detail;
    bool has_region;
    struct bounds region;
    struct axis up;

    struct framing framing;
    struct style style;
    struct inspection inspection;
    bool has_background;
    bool has_ground;
    const struct kernels *kernels;
    int size[2];
    int cells[2];
    enum display display;
    enum colour_depth depth;

    const char *output;
    const char *dependency_file;
    const char *tree_file;
    const char *trace_file;

    bool has_frames;
    struct frame_range frames;
    double frames_per_second;
    int turntable; /* its pictures */
    struct input_sweep sweep;
    bool skips_existing;

    const char *example;
    bool counts_edges;
    bool json;
    bool check;
    int repeat;
    double flight; /* metres a frame */
};

/* False after appending what is wrong to `error`. */
bool options_parse(struct options *options, int count, char **arguments, struct text *error);
void options_free(struct options *options);

/* The name of some option that was given and is in none of the groups, or NULL. */
const char *options_outside(const struct options *options, uint32_t groups);

/* Appends a line or two for each option in the groups. */
void options_describe(struct text *out, uint32_t groups);

#endif
