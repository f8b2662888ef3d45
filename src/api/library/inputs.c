/* Setting the root's inputs. Each becomes a definition, as -D makes. */
#include "src/api/library/document.h"
#include "src/base/memory.h"

#include <stdlib.h>

struct input_call {
    struct document_call call;
    const char *name;
    /* Appends the expression. False after an error. It is NULL for the default. */
    bool (*spell)(struct text *out, struct type type, const struct input_call *input);
    const char *text;
    const double *numbers;
    size_t count;
};

static bool spell_expression(struct text *out, struct type type, const struct input_call *input)
{
    (void)type;
    struct diagnostics *said = &input->call.document->engine->said;
    const size_t length = strlen(input->text);
    if (length >= UINT32_MAX)
        return engine_fail(input->call.document->engine, "the expression is too long");
    const struct source source = {arena_format(&said->arena, "-D %s", input->name), input->text,
                                  (uint32_t)length};
    text_add(out, input->text);
    return parse_lone_expression(&said->arena, arena_copy(&said->arena, &source, sizeof source),
                                 said) != NULL;
}

static bool spell_text(struct text *out, struct type type, const struct input_call *input)
{
    if (!type_fits(type_of(TYPE_STRING), type))
        return engine_fail(input->call.document->engine, "input '%s' is %s, not a String",
                           input->name, type_phrase(type).text);
    text_add_quoted(out, input->text, strlen(input->text));
    return true;
}

static bool spell_numbers(struct text *out, struct type type, const struct input_call *input)
{
    corbel_engine *engine = input->call.document->engine;
    const size_t each = numbers_in(type.base);
    const bool is_list = type.depth > 0;
    if (each == 0 || type.depth > 1)
        return engine_fail(engine, "input '%s' is %s, so set it with an expression", input->name,
                           type_phrase(type).text);
    if (is_list ? input->count % each != 0 : input->count != each)
        return engine_fail(engine, "input '%s' is %s, which takes %zu number%s%s, not %zu",
                           input->name, type_phrase(type).text, each, plural(each),
                           is_list ? " for each item" : "", input->count);
    text_add(out, is_list ? "[" : "");
    for (size_t at = 0; at < input->count; at += each) {
        text_add(out, at ? ", " : "");
        const char *fault = numbers_spell(out, type.base, input->numbers + at);
        if (fault)
            return engine_fail(engine, "input '%s': %s", input->name, fault);
    }
    text_add(out, is_list ? "]" : "");
    return true;
}

static bool set_input(corbel_document *document, const struct document_call *call)
{
    const struct input_call *input = (const struct input_call *)call;
    const pin_decls *pins = &document->root->inputs;
    size_t index;
    if (!document_find_pin(document, pins, "input", input->name, &index))
        return false;
    struct text *definition = engine_scratch(document->engine);
    if (input->spell) {
        text_format(definition, "%s=", input->name);
        if (!input->spell(definition, pins->items[index].type, input))
            return false;
    }
    char **kept = &document->definitions[index];
    if (strcmp(*kept ? *kept : "", text_string(definition)) == 0)
        return true;
    char *copy = input->spell ? memory_string(definition->bytes, definition->length) : NULL;
    free(*kept);
    *kept = copy;
    document_outdate(document);
    return true;
}

corbel_status corbel_set_input(corbel_document *document, const char *name, const char *expression)
{
    struct input_call input = {
        {.run = set_input}, name, expression ? spell_expression : NULL, .text = expression};
    return document_call(document, &input.call);
}

corbel_status corbel_set_input_numbers(corbel_document *document, const char *name,
                                       const double *numbers, size_t count)
{
    struct input_call input = {{.run = set_input}, name, spell_numbers, .numbers = numbers, count};
    return document_call(document, &input.call);
}

corbel_status corbel_set_input_text(corbel_document *document, const char *name, const char *text)
{
    struct input_call input = {{.run = set_input}, name, spell_text, .text = text};
    return document_call(document, &input.call);
}
