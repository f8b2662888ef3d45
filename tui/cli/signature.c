#include "tui/cli/signature.h"

#include <string.h>

#include "src/syntax/comments.h"

enum { LINE_WIDTH = 76 };

void add_json_string(struct text *out, const char *key, const char *value)
{
    text_format(out, ", \"%s\": ", key);
    text_add_quoted(out, value, strlen(value));
}

static void add_json_source(struct text *out, const char *key, struct span at)
{
    text_format(out, ", \"%s\": ", key);
    text_add_quoted(out, span_text(at), span_length(at));
}

static void add_json_pin(struct text *out, const struct document *document,
                         const struct pin_decl *pin)
{
    text_add(out, "{\"name\": ");
    text_add_quoted(out, pin->name.text, strlen(pin->name.text));
    add_json_string(out, "type", type_name(pin->type).text);
    if (pin->fallback)
        add_json_source(out, "default", pin->fallback_at);
    if (pin->low) {
        add_json_source(out, "low", pin->low->at);
        add_json_source(out, "high", pin->high->at);
    }
    for (size_t i = 0; pin->choices && i < pin->choices->operands.count; i++) {
        const struct expr *choice = pin->choices->operands.items[i].value;
        text_add(out, i ? ", " : ", \"choices\": [");
        text_add_quoted(out, choice->name.text, choice->string_length);
    }
    text_add(out, pin->choices ? "]" : "");
    struct text help = {0};
    if (document)
        comments_help(document, pin->at, &help);
    if (help.length > 0)
        add_json_string(out, "help", help.bytes);
    text_free(&help);
    text_add(out, pin->repeats ? ", \"repeats\": true}" : "}");
}

static void add_json_list(struct text *out, const struct document *document, const pin_decls *pins)
{
    text_add(out, "[");
    for (size_t i = 0; i < pins->count; i++) {
        text_add(out, i ? ", " : "");
        add_json_pin(out, document, &pins->items[i]);
    }
    text_add(out, "]");
}

void add_json_pins(struct text *out, const struct document *document, const struct proc_decl *decl)
{
    text_add(out, "\"inputs\": ");
    add_json_list(out, document, &decl->inputs);
    text_add(out, ", \"outputs\": ");
    add_json_list(out, document, &decl->outputs);
}

void add_wrapped(struct text *out, const char *words)
{
    while (*words) {
        size_t length = strcspn(words, " ");
        for (size_t longer = length; longer <= LINE_WIDTH;) {
            length = longer;
            if (!words[length])
                break;
            longer += 1 + strcspn(words + length + 1, " ");
        }
        text_add(out, "    ");
        text_add_printable(out, words, length);
        text_add(out, "\n");
        words += length + (words[length] == ' ');
    }
}
