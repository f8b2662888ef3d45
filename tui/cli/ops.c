#include "src/base/suggest.h"
#include "src/ops/table.h"
#include "src/syntax/document.h"
#include "tui/cli/commands.h"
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

enum status run_ops(struct job *job)
{
    const struct options *options = job->options;
    struct suggestion wanted = {.typed = options->words.count ? options->words.items[0] : NULL};
    struct text out = {0};
    for (const struct op_family *const *family = op_families; *family; family++)
        add_family(&out, *family, options->json, &wanted);
    if (out.length == 0)
        return report_error(STATUS_USAGE, "there is no operator '%s'%s", wanted.typed,
                            suggest_phrase(&wanted));
    text_add(&out, options->json ? "\n]\n" : "");
    return write_and_free("-", &out);
}
