#include "src/base/memory.h"
#include "src/base/pages.h"
#include "src/base/suggest.h"
#include "tui/cli/commands.h"
#include "tui/cli/dependencies.h"
#include "tui/cli/trace.h"

#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

struct command {
    const char *name;
    const char *operands;
    size_t least_words;
    size_t most_words;
    uint32_t groups;
    enum status (*run)(struct job *job);
    const char *summary;
    const char *example;
};

static const struct command commands[] = {
    {"edit", "[FILE]", 0, SIZE_MAX,
     SETTINGS_SYNTHESIS | SETTINGS_PICTURE | OPTIONS_TERMINAL | SETTINGS_FRAMES | SETTINGS_RATE,
     run_edit, "open the editor; the word 'edit' may be left out", "table.corbel"},
    {"new", "FILE", 1, 1, OPTIONS_EXAMPLE, run_new, "start a file, or copy an example",
     "desk.corbel --from table"},
    {"examples", "[NAME]", 0, 1, 0, run_examples, "list the examples, or print the path of one",
     "table"},
    {"render", "FILE...", 1, SIZE_MAX,
     SETTINGS_SYNTHESIS | SETTINGS_PICTURE | SETTINGS_SIZE | OPTIONS_TERMINAL | OPTIONS_OUTPUT |
         OPTIONS_DEPENDENCIES | SETTINGS_FRAMES | SETTINGS_RATE | SETTINGS_FIGURE | OPTIONS_SERIES |
         OPTIONS_VARIANTS | OPTIONS_TRACE,
     run_render, "draw a PNG, or a picture in the terminal",
     "table.corbel -D top=0.1 --view front -o table.png"},
    {"export", "FILE", 1, 1,
     SETTINGS_SYNTHESIS | OPTIONS_OUTPUT | OPTIONS_DEPENDENCIES | SETTINGS_MESH | SETTINGS_FRAMES |
         SETTINGS_RATE | SETTINGS_SOLID | OPTIONS_TRACE | OPTIONS_VARIANTS,
     run_export, "write STL, 3MF, OBJ, PLY, glTF, SVG or DXF", "table.corbel -o table.stl"},
    {"eval", "FILE", 1, 1, SETTINGS_SYNTHESIS | OPTIONS_JSON | OPTIONS_TRACE | OPTIONS_VARIANTS,
     run_eval, "print the root's outputs", "colours.corbel --proc luminance -D colour=#a0703c"},
    {"stats", "FILE...", 1, SIZE_MAX,
     SETTINGS_SYNTHESIS | SETTINGS_PICTURE | SETTINGS_SIZE | OPTIONS_JSON | OPTIONS_COSTS |
         SETTINGS_SOLID | OPTIONS_TRACE,
     run_stats, "show the costs of procedures, and the volume", "menger.corbel -D level=4"},
    {"bench", "FILE", 1, 1,
     SETTINGS_SYNTHESIS | SETTINGS_PICTURE | SETTINGS_SIZE | OPTIONS_REPEAT | OPTIONS_JSON |
         OPTIONS_TRACE,
     run_bench, "time synthesis and drawing", "menger.corbel --repeat 15 --quality draft"},
    {"bake", "FILE", 1, 1, SETTINGS_SYNTHESIS | OPTIONS_OUTPUT | SETTINGS_FRAMES | SETTINGS_RATE,
     run_bake, "simulate a scene's rigid bodies into their cache", "crates.corbel --frames 1..120"},
    {"check", "FILE...", 1, SIZE_MAX, 0, run_check, "find errors without running anything",
     "*.corbel"},
    {"fmt", "FILE...", 1, SIZE_MAX, OPTIONS_CHECK, run_fmt, "rewrite files in the canonical layout",
     "--check *.corbel"},
    {"describe", "FILE", 1, 1, OPTIONS_JSON, run_describe,
     "list a file's procedures and their inputs", "table.corbel --json"},
    {"ops", "[NAME]", 0, 1, OPTIONS_JSON, run_ops, "describe the operators", "split"},
    {"import", "TREE.csg|FOLDER", 1, 1, OPTIONS_OUTPUT, run_import,
     "translate an OpenSCAD tree or Apparance procedures", "part.csg -o part.corbel"},
    {"doctor", "", 0, 0, OPTIONS_TERMINAL, run_doctor,
     "show what the terminal and the machine can do", ""},
};

struct invocation {
    int count;
    char **arguments;
    struct options options;
    struct job job;
    enum status status;
};

static enum status show_help(const struct command *command)
{
    struct text out = {0};
    if (command) {
        text_format(&out, "Usage: corbel %s %s [OPTION...]\n  %s\n\n", command->name,
                    command->operands, command->summary);
        options_describe(&out, command->groups | OPTIONS_GENERAL);
        text_format(&out, "\nExample:\n  corbel %s %s\n", command->name, command->example);
        return write_and_free("-", &out);
    }
    text_add(&out, "Corbel: procedural 3D modelling in a terminal.\n\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        text_format(&out, "  corbel %-8s %-7s %s\n", commands[i].name, commands[i].operands,
                    commands[i].summary);
    text_add(&out, "\n'corbel COMMAND --help' lists a command's options.\n");
    return write_and_free("-", &out);
}

/* Takes the first word off the others if it names a command. */
static const struct command *take_command(struct options *options)
{
    for (size_t i = 0; options->words.count > 0 && i < COUNT_OF(commands); i++) {
        if (strcmp(options->words.items[0], commands[i].name) != 0)
            continue;
        options->words.count--;
        memmove(options->words.items, options->words.items + 1,
                options->words.count * sizeof(const char *));
        return &commands[i];
    }
    return NULL;
}

/* Without a command, a word is the file to edit, unless it looks more like a mistyped command. */
static bool is_mistyped_command(const struct options *options)
{
    if (options->words.count == 0)
        return false;
    const char *word = options->words.items[0];
    return !strpbrk(word, "./") && access(word, F_OK) != 0;
}

static enum status report_unknown_command(const char *word)
{
    struct suggestion suggestion = {.typed = word};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        suggest_offer(&suggestion, commands[i].name);
    return report_error(STATUS_USAGE, "there is no command or file '%s'%s", word,
                        suggestion.best ? suggest_phrase(&suggestion) : "; see 'corbel --help'");
}

static enum status dispatch(struct options *options, struct job *job)
{
    if (options->words.count > 0 && strcmp(options->words.items[0], "help") == 0) {
        options->help = true;
        options->words.items[0] = ARRAY_LAST(&options->words);
    }
    const struct command *command = take_command(options);
    if (options->help)
        return show_help(command);
    if (options->version)
        return puts("corbel " PACKAGE_VERSION) < 0 ? STATUS_FAULT : STATUS_OK;
    if (!command && is_mistyped_command(options))
        return report_unknown_command(options->words.items[0]);
    command = command ? command : &commands[0];

    const char *stray = options_outside(options, command->groups | OPTIONS_GENERAL);
    if (stray)
        return report_error(STATUS_USAGE, "'%s' does not take %s; see 'corbel %s --help'",
                            command->name, stray, command->name);
    if (options->words.count < command->least_words)
        return report_error(STATUS_USAGE, "'%s' needs a file, as in: corbel %s %s", command->name,
                            command->name, command->example);
    if (options->words.count > command->most_words)
        return report_error(STATUS_USAGE, "'%s' takes %s, so '%s' is one word too many",
                            command->name, command->most_words ? command->operands : "no file",
                            options->words.items[command->most_words]);
    if (options->settings.detail == DETAIL_AUTO && !(command->groups & SETTINGS_PICTURE))
        return report_error(STATUS_USAGE, "'%s' has no camera, so give --detail a size",
                            command->name);
    /* `stats` has a camera only if it is asked about a picture. */
    const bool is_for_picture =
        command->run == run_stats
            ? options_outside(options, ~(uint32_t)(SETTINGS_PICTURE | SETTINGS_SIZE)) != NULL
            : command->groups & SETTINGS_PICTURE;
    if (options->settings.detail == DETAIL_UNSAID)
        options->settings.detail = is_for_picture ? DETAIL_AUTO : DETAIL_BY_SIZE;
    if (options->dependency_file && !options->output)
        return report_error(STATUS_USAGE, "--deps needs -o, to name what depends on the files");
    job->options = options;
    enum status status = command->run(job);
    if (status == STATUS_OK && (job->timeline || options->dependency_file))
        status = job_check_outputs(job, NULL);
    if (status == STATUS_OK && job->timeline)
        status = write_trace(job->timeline, options->trace_file);
    return status == STATUS_OK && options->dependency_file ? write_dependencies(job) : status;
}

static void run(void *context)
{
    struct invocation *invocation = context;
    struct text error = {0};
    if (options_parse(&invocation->options, invocation->count - 1, invocation->arguments + 1,
                      &error))
        invocation->status = dispatch(&invocation->options, &invocation->job);
    else
        invocation->status = report_error(STATUS_USAGE, "%s", error.bytes);
    text_free(&error);
}

int main(int count, char **arguments)
{
    /* Only the character set: numbers are read and written the same way everywhere. */
    setlocale(LC_CTYPE, "");
    signal(SIGXFSZ, SIG_IGN); /* a file size limit is then an error like a full disk */
    signal(SIGPIPE, SIG_DFL); /* a closed pipe ends it quietly, whatever started it */
    page_cache_use(page_cache_new());
    struct invocation invocation = {.count = count, .arguments = arguments};
    if (!memory_guard(run, &invocation)) {
        fputs("corbel: error: out of memory\n", stderr);
        return STATUS_FAULT;
    }
    job_free(&invocation.job);
    options_free(&invocation.options);
    return (int)invocation.status;
}
