#include "tui/cli/describe.h"
#include "src/syntax/comments.h"
#include "tui/cli/commands.h"
#include "tui/cli/search_path.h"
#include "tui/cli/signature.h"

static void add_source(struct text *out, const char *before, struct span at)
{
    text_add(out, before);
    text_add_printable(out, span_text(at), span_length(at));
}

static void add_plain_pins(struct text *out, const struct document *document, const char *lead,
                           const pin_decls *pins)
{
    struct text help = {0};
    for (size_t i = 0; i < pins->count; i++) {
        const struct pin_decl *pin = &pins->items[i];
        add_source(out, lead, pin->at);
        text_set_length(&help, 0);
        comments_help(document, pin->at, &help);
        text_add(out, help.length > 0 ? "  // " : "");
        text_add_printable(out, help.bytes, help.length);
        text_add(out, "\n");
    }
    text_free(&help);
}

static void add_plain(struct text *out, const struct document *document,
                      const struct proc_decl *decl, const char *help, bool is_root)
{
    add_source(out, out->length ? "\n" : "", decl->name.at);
    text_add(out, is_root ? " (the root)\n" : "\n");
    add_wrapped(out, help);
    add_plain_pins(out, document, "    in  ", &decl->inputs);
    add_plain_pins(out, document, "    out ", &decl->outputs);
}

static void add_json(struct text *out, const struct document *document,
                     const struct proc_decl *decl, const char *help, bool is_root)
{
    text_add(out, out->length > 1 ? ",\n {\"name\": " : "\n {\"name\": ");
    text_add_quoted(out, decl->name.text, strlen(decl->name.text));
    add_json_string(out, "help", help);
    text_format(out, ", \"root\": %s, ", is_root ? "true" : "false");
    add_json_pins(out, document, decl);
    text_add(out, "}");
}

void describe_proc(struct text *out, const struct document *document, const struct proc_decl *decl,
                   bool is_root, bool json)
{
    struct text help = {0};
    comments_help(document, decl->at, &help);
    (json ? add_json : add_plain)(out, document, decl, text_string(&help), is_root);
    text_free(&help);
}

enum status run_describe(struct job *job)
{
    const struct search_path search = library_search_path();
    struct arena arena = {0};
    const enum status status =
        job_check(job, path_of_used_file(&arena, &search, job->options->words.items[0]));
    arena_free(&arena);
    if (status != STATUS_OK)
        return status;
    struct diagnostics unclear = {0};
    const struct proc *root = root_find(job->program, &(struct root_request){0}, &unclear);
    diagnostics_free(&unclear);

    const struct document *document = program_main(job->program)->document;
    const bool json = job->options->json;
    struct text out = {0};
    text_add(&out, json ? "[" : "");
    for (size_t i = 0; i < document->procs.count; i++) {
        const struct proc_decl *decl = &document->procs.items[i];
        describe_proc(&out, document, decl, root && root->decl == decl, json);
    }
    text_add(&out, json ? "\n]\n" : "");
    return write_and_free("-", &out);
}
