#include "src/import/procedure.h"

#include "src/import/literal.h"

#include <string.h>

void import_warn(const struct import *import, const struct xml *where, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diagnostics_add(import->diagnostics,
                    &(struct diagnostic){SEVERITY_WARNING, where->at,
                                         arena_vformat(import->arena, format, arguments), NULL});
    va_end(arguments);
}

const struct xml *procedure_object(const struct procedure *procedure, const char *type,
                                   const char *id)
{
    const struct xml *objects = xml_child(procedure->sidecar, "Objects");
    for (size_t i = 0; i < objects->children.count; i++) {
        const struct xml *object = objects->children.items[i];
        if (strcmp(xml_attribute(object, "id"), id) == 0 &&
            strcmp(xml_attribute(object, "type"), type) == 0)
            return object;
    }
    return xml_child(NULL, "");
}

static const char **name_pins(struct arena *arena, const struct xml *pins, struct map *taken)
{
    const char **names = ARENA_ARRAY(arena, const char *, pins->children.count);
    for (size_t i = 0; i < pins->children.count; i++) {
        const char *name = xml_attribute(pins->children.items[i], "name");
        names[i] = import_name(
            arena, taken, name,
            strchr(name, '#') ? "seed"
                              : import_type_stem(xml_attribute(pins->children.items[i], "type")));
    }
    return names;
}

void procedure_name_pins(struct arena *arena, struct procedure *procedure)
{
    procedure->inputs = name_pins(arena, procedure_part(procedure, "Inputs"), &procedure->names);
    procedure->outputs = name_pins(arena, procedure_part(procedure, "Outputs"), &(struct map){0});
}

/* In a .proc file, settings follow it, each as |Name=value. */
static void write_description(struct arena *arena, const struct procedure *procedure,
                              const struct xml *pin, const char *state, struct text *out)
{
    const char *own = xml_attribute(pin, "description");
    own = arena_string(arena, own, strcspn(own, "|"));
    import_comment(out, "    ",
                   *own ? own
                        : xml_child(procedure_object(procedure, state, xml_attribute(pin, "id")),
                                    "Description")
                              ->text);
}

/* An input's setting as an expression, from its element of the sidecar or else from its
 * description. NULL if it has none. */
static const char *setting_of(struct arena *arena, const struct xml *input,
                              const struct xml *element, const char *name)
{
    const char *value = xml_attribute(xml_child(element, "Value"), "value");
    const char *described =
        strstr(xml_attribute(input, "description"), arena_format(arena, "|%s=", name));
    if (!*element->name && described) {
        described += strlen(name) + 2;
        value = arena_string(arena, described, strcspn(described, "|"));
    }
    return *value ? import_value(arena, xml_attribute(input, "type"), value, false) : NULL;
}

/* Without a default it gets its type's zero, so that any procedure can be a root. */
static void write_input(struct import *import, const struct procedure *procedure, size_t index,
                        struct text *out)
{
    const struct xml *input = procedure_part(procedure, "Inputs")->children.items[index];
    const char *type = xml_attribute(input, "type");
    const struct xml *defaults = xml_child_with(xml_child(procedure->sidecar, "DefaultInputs"),
                                                "id", xml_attribute(input, "id"));
    const char *value = setting_of(import->arena, input, defaults, "Default");
    const struct xml *slider = xml_child(defaults, "Metadata");
    write_description(import->arena, procedure, input, "ProcedureInputState", out);
    text_format(out, "    %s: %s = %s", procedure->inputs[index], import_type(type),
                value ? value : import_value(import->arena, type, "", false));
    const bool is_number = strcmp(type, "Float") == 0 || strcmp(type, "Integer") == 0;
    const char *low =
        is_number ? setting_of(import->arena, input, xml_child_with(slider, "Name", "Min"), "Min")
                  : NULL;
    const char *high =
        setting_of(import->arena, input, xml_child_with(slider, "Name", "Max"), "Max");
    if (low && high && strcmp(low, high) != 0)
        text_format(out, " in %s..%s", low, high);
    text_add(out, ",\n");
}

void procedure_write_header(struct import *import, const struct procedure *procedure,
                            const char *const *rows, struct text *out)
{
    const struct xml *inputs = procedure_part(procedure, "Inputs");
    const struct xml *outputs = procedure_part(procedure, "Outputs");
    const size_t start = out->length;
    import_comment(out, "",
                   xml_child(xml_child(procedure->sidecar, "Procedure"), "Description")->text);
    if (out->length == start)
        import_comment(out, "", procedure->title);
    text_format(out, "proc %s(%s", procedure->name, inputs->children.count ? "\n" : "");
    for (size_t i = 0; i < inputs->children.count; i++)
        write_input(import, procedure, i, out);
    text_add(out, ") -> (\n");
    for (size_t i = 0; i < outputs->children.count; i++) {
        const struct xml *output = outputs->children.items[i];
        write_description(import->arena, procedure, output, "ProcedureOutputState", out);
        text_format(out, "    %s: %s", procedure->outputs[i],
                    import_type(xml_attribute(output, "type")));
        text_format(out, strcmp(rows[i], procedure->outputs[i]) == 0 ? ",\n" : " = %s,\n", rows[i]);
    }
    text_add(out, outputs->children.count ? ") {\n"
                                          : "    nothing: Model,\n) {\n    nothing = empty()\n");
}
