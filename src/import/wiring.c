#include "src/import/wiring.h"

#include "src/import/literal.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_MERGED = 10 };

struct operator_node *wiring_source(const struct wiring *wiring, const struct xml *connection)
{
    return map_get(&wiring->operators, xml_attribute(connection, "to"));
}

const char *wiring_name(struct wiring *wiring, struct outlet *outlet)
{
    if (!outlet->name)
        outlet->name =
            import_name(wiring->import->arena, &wiring->procedure->names, outlet->stem, "value");
    return outlet->name;
}

const char *wiring_value(struct wiring *wiring, const struct xml *connection)
{
    const char *input = map_get(&wiring->inputs, xml_attribute(connection, "input"));
    const char *constant = map_get(&wiring->constants, xml_attribute(connection, "constant"));
    struct operator_node *source = wiring_source(wiring, connection);
    if (input || constant)
        return input ? input : constant;
    for (size_t i = 0; source && i < source->outlets.count; i++)
        if (strcmp(source->outlets.items[i].id, xml_attribute(connection, "out")) == 0)
            return source->expression ? source->expression
                                      : wiring_name(wiring, &source->outlets.items[i]);
    if (*connection->name && (!source || source->builtin || source->callee))
        import_warn(wiring->import, connection, "this wire comes from nothing, so it becomes '?'");
    return "?";
}

static const struct xml *connection_to(const struct wiring *wiring,
                                       const struct operator_node *node, int pin)
{
    const int first = node->builtin->first_pin ? node->builtin->first_pin : 100;
    return xml_child_with(node->xml, "in", arena_format(wiring->import->arena, "%d", first + pin));
}

static const char *pin_value(struct wiring *wiring, const struct operator_node *node, char digit)
{
    const struct xml *connection = connection_to(wiring, node, digit - '0');
    if (!*connection->name)
        import_warn(wiring->import, node->xml,
                    "an input of this operator is not connected, so it becomes '?'");
    return wiring_value(wiring, connection);
}

/* In brackets, if it has a space outside any. */
static const char *as_operand(struct arena *arena, const char *value)
{
    int depth = 0;
    for (const char *at = value; *at; at++) {
        if (*at == '"' && value[0] == '"' && !strstr(value, "\" + "))
            return value;
        depth += (*at == '(') - (*at == ')');
        if (*at == '"' || (*at == ' ' && depth == 0))
            return arena_format(arena, "(%s)", value);
    }
    return value;
}

/* The choice for a value of 0, 1 or 2, or NULL for any other. */
static const char *by_constant(const char *value, const char *const choices[3])
{
    return value[0] >= '0' && value[0] <= '2' && !value[1] ? choices[value[0] - '0'] : NULL;
}

static const char *as_length(struct arena *arena, const char *amount, const char *units)
{
    char *end;
    const double number = strtod(amount, &end);
    const bool is_number = strchr("-0123456789", *amount) && !*end;
    const char *scale = by_constant(units, (const char *[]){"", "100", "1"});
    if (!scale)
        return arena_format(arena, "ap.measure(%s, %s)", amount, units);
    if (!*scale)
        return amount;
    return is_number ? arena_format(arena, "%.9g%%", number * strtod(scale, NULL))
                     : arena_format(arena, "%s * %s%%", as_operand(arena, amount), scale);
}

static const char *component_of(struct wiring *wiring, const struct operator_node *node, char digit,
                                int axis)
{
    struct arena *arena = wiring->import->arena;
    const struct operator_node *source =
        wiring_source(wiring, connection_to(wiring, node, digit - '0'));
    if (source && source->expression && source->builtin->flags & BUILTIN_VECTOR)
        return pin_value(wiring, source, (char)('0' + axis));
    const char *value = pin_value(wiring, node, digit);
    if (source || *value != '(')
        return arena_format(arena, "%s.%c", as_operand(arena, value), "xyz"[axis]);
    for (int i = 0; i < axis; i++)
        value += strcspn(value, " ") + (i + 1 < axis);
    return arena_string(arena, value + 1, strcspn(value + 1, ",)"));
}

/* Expands the directive at `*at`, and moves that to its last character. */
static const char *expand(struct wiring *wiring, const struct operator_node *node, const char **at)
{
    struct arena *arena = wiring->import->arena;
    const char *start = (*at)++;
    if (*start == '&') {
        const bool is_component = start[1] >= 'x';
        const char *amount = is_component ? component_of(wiring, node, start[2], start[1] - 'x')
                                          : pin_value(wiring, node, start[1]);
        *at += 1 + is_component;
        return as_length(arena, amount, pin_value(wiring, node, **at));
    }
    const char *value = pin_value(wiring, node, **at);
    if (*start == '$') {
        const bool opens = start == node->builtin->pattern || start[-1] == '(' || start[-2] == ',';
        return opens && strchr(",)", start[2]) ? value : as_operand(arena, value);
    }
    const char *known = by_constant(value, *start == '@' ? (const char *[]){"X", "Y", "Z"}
                                                         : (const char *[]){"0", "0.5", "1"});
    return known           ? known
           : *start == '@' ? arena_format(arena, "axis(%s)", value)
                           : arena_format(arena, "%s / 2", as_operand(arena, value));
}

static void write_merge(struct wiring *wiring, const struct operator_node *node, struct text *out)
{
    const char *between = "";
    text_format(out, "%s(", node->builtin->pattern);
    for (int pin = 0; pin < MOST_MERGED; pin++) {
        const struct xml *connection = connection_to(wiring, node, pin);
        const char *value = *connection->name ? wiring_value(wiring, connection) : "empty()";
        if (strcmp(value, "empty()") == 0)
            continue;
        text_format(out, "%s%s", between, value);
        between = ", ";
    }
    text_add(out, ")");
}

/* Constants go by name, since they do not say what they are. */
static void write_call(struct wiring *wiring, const struct operator_node *node, struct text *out)
{
    const struct xml *inputs = procedure_part(node->callee, "Inputs");
    const char *between = "";
    bool by_name = false;
    text_format(out, "%s(", node->callee->name);
    for (size_t i = 0; i < inputs->children.count; i++) {
        const struct xml *connection =
            xml_child_with(node->xml, "in", xml_attribute(inputs->children.items[i], "id"));
        by_name = by_name || !*connection->name || *xml_attribute(connection, "constant");
        if (!*connection->name)
            continue;
        text_format(out, "%s%s%s%s", between, by_name ? node->callee->inputs[i] : "",
                    by_name ? ": " : "", wiring_value(wiring, connection));
        between = ", ";
    }
    text_add(out, ")");
}

const char *wiring_expression(struct wiring *wiring, const struct operator_node *node)
{
    struct text out = {0};
    if (node->callee) {
        write_call(wiring, node, &out);
    } else if (node->builtin->flags & BUILTIN_MERGE) {
        write_merge(wiring, node, &out);
    } else {
        for (const char *at = node->builtin->pattern; *at; at++) {
            if (strchr("$@^&", *at))
                text_add(&out, expand(wiring, node, &at));
            else
                text_append(&out, at, 1);
        }
    }
    const char *expression = arena_string(wiring->import->arena, out.bytes, out.length);
    text_free(&out);
    return expression;
}
