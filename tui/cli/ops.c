#include "src/base/suggest.h"
#include "src/graph/document.h"
#include "src/ops/table.h"
#include "tui/cli/commands.h"

enum { LINE_WIDTH = 76 };

static void add_json_field(struct text *out, const char *key, const char *value, size_t length)
{
    text_format(out, ", \"%s\": ", key);
    text_add_quoted(out, value, length);
}

static void add_json_pins(struct text *out, const char *key, const pin_decls *pins)
{
    text_format(out, "\"%s\": [", key);
    for (size_t i = 0; i < pins->count; i++) {
        const struct pin_decl *pin = &pins->items[i];
        text_format(out, "%s{\"name\": \"%s\", \"type\": \"%s\"", i ? ", " : "", pin->name.text,
                    type_name(pin->type).text);
        if (pin->fallback)
            add_json_field(out, "default", span_text(pin->fallback_at),
                           span_length(pin->fallback_at));
        text_add(out, pin->repeats ? ", \"repeats\": true}" : "}");
    }
    text_add(out, "]");
}

static void add_json(struct text *out, const struct op_family *family,
                     struct op_overloads overloads)
{
    const struct op *op = overloads.ops;
    struct arena arena = {0};
    text_format(out, "%s\n {\"name\": \"%s\"", out->length ? "," : "[", op->name);
    add_json_field(out, "family", family->title, strlen(family->title));
    add_json_field(out, "help", op->help, strlen(op->help));
    add_json_field(out, "example", op->example, strlen(op->example));
    text_add(out, ", \"signatures\": [");
    for (size_t i = 0; i < overloads.count; i++) {
        const struct proc_decl *pins = parse_signature(&arena, op[i].signature);
        text_add(out, i ? ", {" : "{");
        add_json_pins(out, "inputs", &pins->inputs);
        text_add(out, ", ");
        add_json_pins(out, "outputs", &pins->outputs);
        text_add(out, "}");
    }
    text_add(out, "]}");
    arena_free(&arena);
}

static void add_wrapped(struct text *out, const char *words)
{
    while (*words) {
        size_t length = strlen(words);
        if (length > LINE_WIDTH)
            for (length = LINE_WIDTH; length > 1 && words[length] != ' ';)
                length--;
        text_format(out, "    %.*s\n", (int)length, words);
        words += length + (words[length] == ' ');
    }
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
