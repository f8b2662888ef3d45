#include "src/ops/type.h"

#include <string.h>

static const char *const names[TYPE_BASE_COUNT] = {
    [TYPE_INVALID] = "?",
    [TYPE_NEVER] = "?",
    [TYPE_GENERIC] = "T",
    [TYPE_INT] = "Int",
    [TYPE_FLOAT] = "Float",
    [TYPE_BOOL] = "Bool",
    [TYPE_STRING] = "String",
    [TYPE_COLOUR] = "Colour",
    [TYPE_VECTOR] = "Vector",
    [TYPE_MATRIX] = "Matrix",
    [TYPE_FRAME] = "Frame",
    [TYPE_MODEL] = "Model",
    [TYPE_AXIS] = "Axis",
    [TYPE_LENGTH] = "Length",
    [TYPE_ROTATION] = "Rotation",
    [TYPE_KEY] = "Key",
    [TYPE_VECTOR_KEY] = "VectorKey",
    [TYPE_COLOUR_KEY] = "ColourKey",
    [TYPE_IMAGE] = "Image",
    [TYPE_OBJECT] = "Object",
    [TYPE_CONSTRAINT] = "Constraint",
    [TYPE_BODY] = "Body",
    [TYPE_ANY] = "Any",
};

const char *type_base_name(enum type_base base)
{
    return names[base];
}

enum type_base type_base_named(const char *name)
{
    for (enum type_base base = TYPE_FIRST_WRITTEN; base < TYPE_BASE_COUNT; base++)
        if (strcmp(name, names[base]) == 0)
            return base;
    return strcmp(name, "Color") == 0 ? TYPE_COLOUR : TYPE_INVALID;
}

static struct type_name spell(const char *prefix, struct type type)
{
    struct type_name name;
    const size_t depth = MIN(type.depth, TYPE_MAX_DEPTH);
    char *at = stpcpy(name.text, prefix);
    memset(at, '[', depth);
    at = stpcpy(at + depth, type.base == TYPE_NEVER && depth ? "" : names[type.base]);
    memset(at, ']', depth);
    at[depth] = '\0';
    return name;
}

struct type_name type_name(struct type type)
{
    return spell("", type);
}

struct type_name type_phrase(struct type type)
{
    if (type.depth > 0)
        return spell("a list ", type);
    return spell(strchr("AIO", names[type.base][0]) ? "an " : "a ", type);
}

static bool is_wildcard(struct type type)
{
    return type_is(type, TYPE_NEVER) || type_is(type, TYPE_ANY);
}

bool type_fits(struct type from, struct type to)
{
    if (from.base == TYPE_INVALID || to.base == TYPE_INVALID)
        return true;
    const uint8_t shared = MIN(from.depth, to.depth);
    from.depth -= shared;
    to.depth -= shared;
    if (type_same(from, to) || is_wildcard(from) || type_is(to, TYPE_ANY))
        return true;
    if (type_is(to, TYPE_MODEL))
        return type_may_hold_model(from) || from.base == TYPE_NEVER;
    if (type_is(to, TYPE_ROTATION))
        return type_is(from, TYPE_VECTOR);
    if (type_is(to, TYPE_FLOAT))
        return type_is(from, TYPE_INT);
    return type_is(to, TYPE_LENGTH) && (type_is(from, TYPE_INT) || type_is(from, TYPE_FLOAT));
}

bool type_common(struct type a, struct type b, struct type *common)
{
    if (a.base == TYPE_INVALID || b.base == TYPE_INVALID) {
        *common = type_of(TYPE_INVALID);
        return true;
    }
    const uint8_t shared = MIN(a.depth, b.depth);
    if (a.base == TYPE_ANY && a.depth == shared)
        *common = a;
    else if (b.base == TYPE_ANY && b.depth == shared)
        *common = b;
    else
        *common = type_fits(a, b) ? b : a;
    return type_fits(a, *common) && type_fits(b, *common);
}

bool type_is_comparable(struct type type)
{
    return type.base != TYPE_FRAME && type.base != TYPE_MODEL &&
           (type.base < TYPE_ROTATION || type.base == TYPE_ANY);
}
