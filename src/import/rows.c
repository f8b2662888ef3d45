#include "src/import/rows.h"

#include "src/import/literal.h"
#include "src/import/wiring.h"

#include <string.h>

enum { MOST_INLINE_BYTES = 44, MOST_NAME_BYTES = 24 };

struct translation {
    struct wiring wiring;
    ARRAY(struct operator_node *) all;
    ARRAY(struct operator_node *) rows;
    ARRAY(const char *) expressions; /* of the rows */
    struct map notes_written;
};

static const char *next_word(struct arena *arena, const char **words)
{
    const size_t length = strcspn(*words, " ");
    const char *word = arena_string(arena, *words, length);
    *words += length + ((*words)[length] == ' ');
    return word;
}

static void add_outlets(struct arena *arena, struct operator_node *node)
{
    const struct builtin *builtin = node->builtin;
    const char *ids = builtin ? builtin->output_ids : NULL;
    for (const char *stems = builtin ? builtin->outputs : ""; *stems;) {
        const char *id =
            ids ? next_word(arena, &ids)
                : arena_format(arena, "%zu",
                               node->outlets.count +
                                   (size_t)(builtin->first_pin ? builtin->first_pin : 100));
        ARRAY_PUSH(arena, &node->outlets, (struct outlet){id, .stem = next_word(arena, &stems)});
    }
    const struct xml *outputs = xml_child(node->callee ? node->callee->graph : NULL, "Outputs");
    for (size_t i = 0; i < outputs->children.count; i++) {
        const char *dot = strrchr(node->callee->title, '.');
        const char *stem = outputs->children.count > 1 ? node->callee->outputs[i]
                           : dot                       ? dot + 1
                                                       : node->callee->title;
        ARRAY_PUSH(arena, &node->outlets,
                   (struct outlet){xml_attribute(outputs->children.items[i], "id"), .stem = stem});
    }
    /* A short comment makes a better name than any other. */
    if (node->outlets.count == 1 && *node->comment && strlen(node->comment) <= MOST_NAME_BYTES &&
        !node->comment[strspn(node->comment,
                              "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ ?")]) {
        node->outlets.items[0].stem = node->comment;
        node->comment = "";
        node->uses++;
    }
}

static void add_operator(struct translation *translation, const struct xml *xml)
{
    struct wiring *wiring = &translation->wiring;
    struct import *import = wiring->import;
    const char *type = xml_attribute(xml, "type");
    const char *comment = xml_child(procedure_object(wiring->procedure, "ProcedureOperatorState",
                                                     xml_attribute(xml, "id")),
                                    "Comment")
                              ->text;
    struct operator_node *node = ARENA_NEW(import->arena, struct operator_node);
    *node = (struct operator_node){xml, builtin_find(type),
                                   .comment = comment + strspn(comment, " \t\r\n")};
    node->callee = node->builtin ? NULL : map_get(&import->by_id, type);
    if (!node->builtin && !node->callee)
        import_warn(import, xml,
                    "'%s' is an unknown operator or a missing procedure, so it becomes '?'", type);
    add_outlets(import->arena, node);
    map_put(import->arena, &wiring->operators, xml_attribute(xml, "id"), node);
    ARRAY_PUSH(import->arena, &translation->all, node);
}

static void index_procedure(struct translation *translation)
{
    struct wiring *wiring = &translation->wiring;
    struct arena *arena = wiring->import->arena;
    const struct xml *inputs = procedure_part(wiring->procedure, "Inputs");
    const struct xml *constants = procedure_part(wiring->procedure, "Constants");
    const struct xml *operators = procedure_part(wiring->procedure, "Operators");
    for (size_t i = 0; i < inputs->children.count; i++)
        map_put(arena, &wiring->inputs, xml_attribute(inputs->children.items[i], "id"),
                (void *)wiring->procedure->inputs[i]);
    for (size_t i = 0; i < constants->children.count; i++) {
        const struct xml *constant = constants->children.items[i];
        const char *value =
            import_value(arena, xml_attribute(constant, "type"), constant->text, true);
        if (!value)
            import_warn(wiring->import, constant,
                        "'%s' is not a value of type %s, so it becomes '?'", constant->text,
                        xml_attribute(constant, "type"));
        map_put(arena, &wiring->constants, xml_attribute(constant, "id"),
                (void *)(value ? value : "?"));
    }
    for (size_t i = 0; i < operators->children.count; i++)
        add_operator(translation, operators->children.items[i]);
    /* An attribute that is absent reads as empty. */
    map_put(arena, &wiring->inputs, "", NULL);
    map_put(arena, &wiring->constants, "", NULL);
    map_put(arena, &wiring->operators, "", NULL);
}

/* An output needs a row, and lends that its name. */
static void count_uses(struct translation *translation)
{
    struct wiring *wiring = &translation->wiring;
    for (size_t n = 0; n < translation->all.count; n++) {
        const struct xml *xml = translation->all.items[n]->xml;
        for (size_t i = 0; i < xml->children.count; i++)
            if (wiring_source(wiring, xml->children.items[i]))
                wiring_source(wiring, xml->children.items[i])->uses++;
    }
    const struct xml *outputs = procedure_part(wiring->procedure, "Outputs");
    for (size_t i = 0; i < outputs->children.count; i++) {
        struct operator_node *source = wiring_source(wiring, outputs->children.items[i]);
        for (size_t k = 0; source && k < source->outlets.count; k++) {
            struct outlet *outlet = &source->outlets.items[k];
            if (strcmp(outlet->id, xml_attribute(outputs->children.items[i], "out")) != 0)
                continue;
            outlet->stem = wiring->procedure->outputs[i];
            wiring_name(wiring, outlet);
        }
    }
}

static void note_host_use(struct wiring *wiring, const struct operator_node *node)
{
    struct import *import = wiring->import;
    import->file_operators += (node->builtin->flags & BUILTIN_FILE) != 0;
    if (!(node->builtin->flags & BUILTIN_ASSET))
        return;
    const char *name = map_get(&wiring->constants,
                               xml_attribute(xml_child_with(node->xml, "in", "100"), "constant"));
    import->computed_assets += !name;
    if (name && !map_get(&import->assets, name)) {
        map_put(import->arena, &import->assets, name, import);
        ARRAY_PUSH(import->arena, &import->asset_names, name);
    }
}

static void finish_node(struct translation *translation, struct operator_node *node)
{
    struct wiring *wiring = &translation->wiring;
    node->state = OPERATOR_DONE;
    if (node->builtin)
        note_host_use(wiring, node);
    const char *expression = node->outlets.count ? wiring_expression(wiring, node) : NULL;
    const bool is_small = node->builtin && node->builtin->flags & BUILTIN_SMALL;
    if (expression && is_small && node->uses == 1 && !node->outlets.items[0].name &&
        !*node->comment && strlen(expression) <= MOST_INLINE_BYTES) {
        node->expression = expression;
        return;
    }
    ARRAY_PUSH(wiring->import->arena, &translation->rows, node);
    ARRAY_PUSH(wiring->import->arena, &translation->expressions, expression);
}

static void translate_from(struct translation *translation, struct operator_node *root)
{
    struct arena *arena = translation->wiring.import->arena;
    ARRAY(struct operator_node *) path = {0};
    for (struct operator_node *next = root; next || path.count > 0;) {
        if (next && next->state == OPERATOR_UNSEEN) {
            next->state = OPERATOR_OPEN;
            ARRAY_PUSH(arena, &path, next);
        }
        next = NULL;
        if (path.count == 0)
            return;
        struct operator_node *node = ARRAY_LAST(&path);
        if (node->next_input < node->xml->children.count)
            next =
                wiring_source(&translation->wiring, node->xml->children.items[node->next_input++]);
        else
            finish_node(translation, ARRAY_POP(&path));
    }
}

static void write_row(struct translation *translation, struct operator_node *node,
                      const char *expression, struct text *out)
{
    struct wiring *wiring = &translation->wiring;
    const char *note_id = xml_child(procedure_object(wiring->procedure, "ProcedureOperatorState",
                                                     xml_attribute(node->xml, "id")),
                                    "NoteID")
                              ->text;
    if (!map_get(&translation->notes_written, note_id)) {
        const struct xml *note = procedure_object(wiring->procedure, "ProcedureNote", note_id);
        map_put(wiring->import->arena, &translation->notes_written, note_id, node);
        import_comment(out, "    ", xml_child(note, "Title")->text);
        import_comment(out, "    ", xml_child(note, "Text")->text);
    }
    import_comment(out, "    ", node->comment);
    if (!expression) {
        import_comment(out, "    ",
                       arena_format(wiring->import->arena, "Left out, with ? where it was used: %s",
                                    xml_attribute(node->xml, "type")));
        return;
    }
    if (node->outlets.count == 1)
        wiring_name(wiring, &node->outlets.items[0]);
    for (size_t i = 0; i < node->outlets.count; i++)
        text_format(out, "%s%s", i ? ", " : "    ",
                    node->outlets.items[i].name ? node->outlets.items[i].name : "_");
    text_format(out, " = %s\n", expression);
}

void procedure_translate(struct import *import, struct procedure *procedure)
{
    struct translation translation = {.wiring = {import, .procedure = procedure}};
    struct wiring *wiring = &translation.wiring;
    const struct xml *outputs = procedure_part(procedure, "Outputs");
    index_procedure(&translation);
    count_uses(&translation);
    for (size_t i = 0; i < outputs->children.count; i++)
        translate_from(&translation, wiring_source(wiring, outputs->children.items[i]));
    for (size_t i = 0; i < translation.all.count; i++)
        translate_from(&translation, translation.all.items[i]);

    const char **values = ARENA_ARRAY(import->arena, const char *, outputs->children.count);
    const char **rows = ARENA_ARRAY(import->arena, const char *, outputs->children.count);
    for (size_t i = 0; i < outputs->children.count; i++) {
        values[i] = wiring_value(wiring, outputs->children.items[i]);
        rows[i] = map_get(&procedure->names, values[i])
                      ? values[i]
                      : import_name(import->arena, &procedure->names, procedure->outputs[i], "");
    }
    procedure_write_header(import, procedure, rows, &procedure->text);
    for (size_t i = 0; i < translation.rows.count; i++)
        write_row(&translation, translation.rows.items[i], translation.expressions.items[i],
                  &procedure->text);
    for (size_t i = 0; i < outputs->children.count; i++)
        if (rows[i] != values[i])
            text_format(&procedure->text, "    %s = %s\n", rows[i], values[i]);
    text_add(&procedure->text, "}\n");
}
