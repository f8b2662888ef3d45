/* `examples` and `new`: somewhere to start. */

#include <sys/stat.h>

#include "src/base/suggest.h"
#include "src/check/library.h"
#include "src/os/folder.h"
#include "src/os/output_file.h"
#include "src/os/packed.h"
#include "src/syntax/comments.h"
#include "tui/cli/commands.h"
#include "tui/cli/search_path.h"

static const char starter[] =
    "corbel 1\n"
    "\n"
    "// A column on a plinth. A frame is a box that is cut into pieces, and shapes fill those.\n"
    "proc main(\n"
    "    frame: Frame = frame((1, 1, 2)),\n"
    "    base: Float = 0.3 in 0.05..1,  // height of the plinth\n"
    "    colour: Colour = #c08850,\n"
    ") -> (model: Model) {\n"
    "    below, above = split(frame, Z, base)\n"
    "    plinth = cube(below)\n"
    "    column = cylinder(inset(above, 0.2))\n"
    "    model = combine(plinth, paint(column, colour))\n"
    "}\n";

struct copy {
    const char *path;
    const char *bytes;
    size_t length;
};

typedef ARRAY(struct copy) copies;

static bool is_example(const struct library_file *file)
{
    return strncmp(file->path, "std/", 4) != 0;
}

static const struct source *source_of(const struct module *module)
{
    return &module->document->source;
}

static const char *cache_of(struct arena *arena, const char *path)
{
    return arena_format(arena, "%.*s.csv", (int)path_stem_length(path, ".corbel"), path);
}

/* NULL after an error. */
static const struct library_file *find_example(const struct library *library, const char *name)
{
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < library->files.count; i++) {
        const struct library_file *file = &library->files.items[i];
        if (!is_example(file))
            continue;
        if (strcmp(name, file->alias) == 0 ||
            strcmp(name, file->path + path_folder_length(file->path)) == 0)
            return file;
        suggest_offer(&suggestion, file->alias);
    }
    report_error(STATUS_USAGE, "there is no example '%s'%s", name,
                 suggestion.best ? suggest_phrase(&suggestion) : "; see 'corbel examples'");
    return NULL;
}

/* With the first sentence of its first procedure's help. */
static void add_example(struct text *out, const struct library_file *file)
{
    const struct document *document = program_main(file->program)->document;
    struct text help = {0};
    if (document->procs.count > 0)
        comments_help(document, document->procs.items[0].at, &help);
    text_format(out, "%-11s ", file->alias);
    text_add_printable(out, help.bytes, strcspn(text_string(&help), "."));
    text_add(out, "\n");
    text_free(&help);
}

static enum status list_examples(const struct library *library, const char *folder)
{
    if (library->files.count == 0)
        return report_error(STATUS_FAULT, "the examples are missing from '%s'", folder);
    struct text out = {0};
    for (size_t i = 0; i < library->files.count; i++)
        if (is_example(&library->files.items[i]))
            add_example(&out, &library->files.items[i]);
    text_format(&out,
                "\nThey are in %s. To work on a copy:\n  corbel new mine.corbel --from table\n",
                strcmp(folder, PACKED_FOLDER) == 0 ? "the program itself" : folder);
    return write_and_free("-", &out);
}

static enum status show_path(const struct library_file *file)
{
    if (!file)
        return STATUS_USAGE;
    struct text out = {0};
    text_format(&out, "%s\n", source_of(program_main(file->program))->path);
    return write_and_free("-", &out);
}

enum status run_examples(struct job *job)
{
    const struct options *options = job->options;
    const struct search_path search = library_search_path();
    struct library library = library_load(&search);
    const enum status status = options->words.count
                                   ? show_path(find_example(&library, options->words.items[0]))
                                   : list_examples(&library, search.library);
    library_free(&library);
    return status;
}

static void plan_copy_of_file(struct arena *arena, copies *plan, const char *from, const char *to)
{
    struct text content = {0};
    if (file_read(from, true, &content) == 0)
        ARRAY_PUSH(
            arena, plan,
            (struct copy){to, arena_copy(arena, content.bytes, content.length), content.length});
    text_free(&content);
}

/* The data of NAME.corbel are the files NAME-* beside it. */
static void plan_copies_of_data(struct arena *arena, copies *plan, const char *own,
                                const char *path)
{
    const int folder = (int)path_folder_length(own);
    const char *opening =
        arena_format(arena, "%.*s-", (int)path_stem_length(own, ".corbel") - folder, own + folder);
    const struct folder_listing listing =
        folder_list(arena, arena_format(arena, "%.*s", folder - 1, own));
    for (size_t i = 0; i < listing.names.count; i++) {
        const char *name = listing.names.items[i];
        if (strncmp(name, opening, strlen(opening)) == 0)
            plan_copy_of_file(
                arena, plan, arena_format(arena, "%.*s%s", folder, own, name),
                arena_format(arena, "%.*s%s", (int)path_folder_length(path), path, name));
    }
}

/* The example, then the files that it uses from its own folder, its rigid-body cache and its data.
 */
static void plan_copies(struct arena *arena, copies *plan, const struct program *program,
                        const char *path)
{
    const char *own = source_of(program_main(program))->path;
    const size_t folder = path_folder_length(own);
    for (size_t i = 0; i < program->modules.count; i++) {
        const struct source *source = source_of(program->modules.items[i]);
        if (strncmp(source->path, own, folder) != 0)
            continue;
        const char *beside = arena_format(arena, "%.*s%s", (int)path_folder_length(path), path,
                                          source->path + folder);
        ARRAY_PUSH(arena, plan,
                   (struct copy){i == 0 ? path : beside, source->text, source->length});
    }
    plan_copy_of_file(arena, plan, cache_of(arena, own), cache_of(arena, path));
    plan_copies_of_data(arena, plan, own, path);
}

static bool is_there_already(const struct copy *copy)
{
    struct text content = {0};
    const bool is_same = file_read(copy->path, true, &content) == 0 &&
                         content.length == copy->length &&
                         memcmp(content.bytes, copy->bytes, copy->length) == 0;
    text_free(&content);
    return is_same;
}

/* A used file that an earlier copy brought along may stay. */
static enum status write_copies(const copies *plan)
{
    const char *path = plan->items[0].path;
    for (size_t i = 0; i < plan->count; i++) {
        const struct copy *copy = &plan->items[i];
        struct stat status;
        if (i > 0 && strcmp(copy->path, path) == 0)
            return report_error(STATUS_USAGE,
                                "the example uses a file named '%s'; choose another name", path);
        if (lstat(copy->path, &status) == 0 && (i == 0 || !is_there_already(copy)))
            return report_error(STATUS_FAULT, "'%s' exists already, so nothing was written",
                                copy->path);
    }
    struct text out = {0};
    int error = 0;
    for (size_t i = 0; i < plan->count && !error; i++) {
        const struct copy *copy = &plan->items[i];
        error = file_write(copy->path, copy->bytes, copy->length);
        report_write(copy->path, error);
    }
    if (error)
        return STATUS_FAULT;
    text_add(&out, "To edit it: corbel ");
    text_add_printable(&out, path, strlen(path));
    text_add(&out, "\n");
    return write_and_free("-", &out);
}

enum status run_new(struct job *job)
{
    const struct options *options = job->options;
    const char *typed = options->words.items[0];
    const bool has_ending = strchr(typed + path_folder_length(typed), '.');
    if (!typed[path_folder_length(typed)] || strcmp(typed, "-") == 0 ||
        (has_ending && !path_has_ending(typed, ".corbel")))
        return report_error(STATUS_USAGE, "'%s' should be a file that ends in .corbel", typed);

    const struct search_path search = library_search_path();
    struct library library = options->example ? library_load(&search) : (struct library){0};
    const char *path = has_ending ? typed : arena_format(&library.arena, "%s.corbel", typed);
    const struct library_file *example =
        options->example ? find_example(&library, options->example) : NULL;
    copies plan = {0};
    if (example)
        plan_copies(&library.arena, &plan, example->program, path);
    else if (!options->example)
        ARRAY_PUSH(&library.arena, &plan, (struct copy){path, starter, sizeof starter - 1});
    const enum status status = plan.count ? write_copies(&plan) : STATUS_USAGE;
    library_free(&library);
    return status;
}
