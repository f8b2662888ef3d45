#include "raster/kernels/sets.h"
#include "src/os/system.h"
#include "tui/cli/commands.h"
#include "tui/cli/search_path.h"

#include <stdlib.h>
#include <unistd.h>

static void add_field(struct text *out, const char *name, const char *value)
{
    text_format(out, "%-14s", name);
    text_add_printable(out, value, strlen(value));
    text_add(out, "\n");
}

static void describe_terminal(struct text *out, const struct abilities *found, enum display wanted)
{
    static const char *const depths[] = {"none", "16", "256", "24 bits"};
    const char *term = getenv("TERM");
    add_field(out, "TERM", term ? term : "not set");
    add_field(out, "terminal",
              *found->name                 ? found->name
              : found->stage == PROBE_DONE ? "gave no name"
                                           : "gave no answer");
    text_format(out, "size          %dx%d cells of %dx%d pixels%s\n", found->columns, found->rows,
                found->cell_width, found->cell_height, found->knows_cell_size ? "" : " (a guess)");
    add_field(out, "UTF-8",
              found->utf8
                  ? "yes"
                  : "no; for blocks, set LANG to an installed UTF-8 locale such as C.UTF-8");
    add_field(out, "colours", found->no_colour ? "none, as NO_COLOR is set" : depths[found->depth]);
    if (found->depth == COLOURS_16 && !found->no_colour)
        add_field(out, "", "PuTTY and others have more than TERM says: try --colours 24bit or 256");
    if (found->sixel)
        text_format(out, "sixel         yes, with %d colours\n", found->sixel_colours);
    else
        add_field(out, "sixel",
                  found->multiplexed
                      ? "no; tmux needs 3.4 or later, built with sixel, in a terminal that has it"
                      : "no");
    add_field(out, "kitty", found->kitty ? "yes" : "no");
    text_format(out, "pictures      %s; --display or CORBEL_DISPLAY chooses another form\n",
                display_names[abilities_display(found, wanted)]);
}

enum status run_doctor(struct job *job)
{
    struct abilities abilities =
        abilities_guess(isatty(STDOUT_FILENO) ? STDOUT_FILENO : STDIN_FILENO);
    if (isatty(STDIN_FILENO) || isatty(STDOUT_FILENO))
        abilities_probe(&abilities);
    struct text out = {0};
    add_field(&out, "corbel", PACKAGE_VERSION);
    describe_terminal(&out, &abilities, job->options->display);
    add_field(&out, "kernels", kernels_best()->name);
    text_format(&out, "threads       %d\nmemory        ", threads_of(job->options));
    text_add_size(&out, system_memory());
    text_add(&out, ", of which a model may use half\n");
    add_field(&out, "library", library_search_path().library);
    return write_and_free("-", &out);
}
