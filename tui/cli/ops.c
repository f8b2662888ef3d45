#include "src/base/suggest.h"
#include "src/check/library.h"
#include "src/ops/table.h"
#include "src/syntax/document.h"
#include "tui/cli/commands.h"
#include "tui/cli/describe.h"
#include "tui/cli/search_path.h"
#include "tui/cli/signature.h"

static void add_json(struct text *out, const struct op_family *family,
                     struct op_overloads overloads)
{
    const struct op *op = overloads.ops;
    struct arena arena = {0};
    text_format(out, "%s\n {\"name\": \"%s\"", out->length ? "," : "[", op->name);
    add_json_string(out, "family", family->title);
    add_json_string(out, "help", op->help);
    add_json_string(out, "example", op->example);
    text_add(out, ", \"signatures\": [");
    for (size_t i = 0; i < overloads.count; i++) {
        const struct proc_decl *pins = parse_signature(&arena, op[i].signature);
        text_add(out, i ? ", {" : "{");
        add_json_pins(out, NULL, pins);
        text_add(out, "}");
    }
    text_add(out, "]}");
    arena_free(&arena);
}

static void add_plain(struct text *out, struct op_overloads overloads)
{
    text_add(out, out->length ? "\n" : "");
    for (size_t i = 0; i < overloads.count; i++)
        text_format(out, "%s%s\n", overloads.ops->name, overloads.ops[i].signature);
    add_wrapped(out, overloads.ops->help);
    text_format(out, "    Example: %s\n", overloads.ops->example);
}

static void add_family(struct text *out, const struct op_family *family, bool json,
                       struct suggestion *wanted)
{
    struct op_overloads overloads;
    for (size_t i = 0; i < family->count; i += overloads.count) {
        overloads = op_overloads_at(family, i);
        if (overloads.ops->flags & OP_INLINE)
            continue;
        if (wanted->typed && strcmp(wanted->typed, overloads.ops->name) != 0) {
            suggest_offer(wanted, overloads.ops->name);
        } else if (json) {
            add_json(out, family, overloads);
        } else {
            if (i == 0 && !wanted->typed)
                text_format(out, "%s# %s\n", out->length ? "\n" : "", family->title);
            add_plain(out, overloads);
        }
    }
}

/* By the file's path as `use` takes it, by its alias, or by a procedure's name with or without
 * that.
 */
static bool is_wanted(const struct library_file *file, const char *name, const char *typed)
{
    const size_t alias = strlen(file->alias);
    if (strncmp(typed, file->alias, alias) == 0 && typed[alias] == '.' &&
        strcmp(typed + alias + 1, name) == 0)
        return true;
    return strcmp(typed, name) == 0 || strcmp(typed, file->alias) == 0 ||
           strcmp(typed, file->path) == 0;
}

static void add_standard_file(struct text *out, const struct library_file *file, bool json,
                              struct suggestion *wanted)
{
    const struct document *document = program_main(file->program)->document;
    bool is_first = true;
    for (size_t i = 0; i < document->procs.count; i++) {
        const struct proc_decl *decl = &document->procs.items[i];
        if (!is_wanted(file, decl->name.text, wanted->typed)) {
            suggest_offer(wanted, decl->name.text);
            continue;
        }
        if (json && out->length == 0)
            text_add(out, "[");
        if (!json && is_first)
            text_format(out, "%suse \"%s\" as %s\n", out->length ? "\n" : "", file->path,
                        file->alias);
        describe_proc(out, document, decl, false, json);
        if (json) {
            text_set_length(out, out->length - 1);
            add_json_string(out, "use", file->path);
            text_add(out, "}");
        }
        is_first = false;
    }
}

static void add_standard(struct text *out, const struct library *library, bool json,
                         struct suggestion *wanted)
{
    if (!wanted->typed && !json)
        text_add(out, "\n# Standard library\n\n'corbel ops NAME' describes these too.\n");
    for (size_t i = 0; i < library->files.count; i++) {
        const struct library_file *file = &library->files.items[i];
        if (strncmp(file->path, "std/", 4) != 0)
            continue;
        if (wanted->typed)
            add_standard_file(out, file, json, wanted);
        else if (!json)
            text_format(out, "    use \"%s\" as %s\n", file->path, file->alias);
    }
}

enum status run_ops(struct job *job)
{
    const struct options *options = job->options;
    struct suggestion wanted = {.typed = options->words.count ? options->words.items[0] : NULL};
    struct text out = {0};
    for (const struct op_family *const *family = op_families; *family; family++)
        add_family(&out, *family, options->json, &wanted);
    const struct search_path search = library_search_path();
    struct library library = {0};
    if (!wanted.typed || out.length == 0) {
        library = library_load(&search);
        add_standard(&out, &library, options->json, &wanted);
    }
    const enum status status = out.length > 0
                                   ? STATUS_OK
                                   : report_error(STATUS_USAGE, "there is no operator '%s'%s",
                                                  wanted.typed, suggest_phrase(&wanted));
    library_free(&library);
    if (status != STATUS_OK)
        return status;
    text_add(&out, options->json ? "\n]\n" : "");
    return write_and_free("-", &out);
}
