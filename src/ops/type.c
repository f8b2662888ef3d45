#include "src/ops/type.h"

#include "src/maths/curve.h"
#include "src/ops/value.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    uint32_t bytes;
} bases[TYPE_BASE_COUNT] = {
    [TYPE_INVALID] = {"?", WORD},
    [TYPE_NEVER] = {"?", WORD},
    [TYPE_GENERIC] = {"T", WORD},
    [TYPE_INT] = {"Int", WORD},
    [TYPE_FLOAT] = {"Float", WORD},
    [TYPE_BOOL] = {"Bool", WORD},
    [TYPE_STRING] = {"String", WORD},
    [TYPE_COLOUR] = {"Colour", sizeof(struct colour)},
    [TYPE_VECTOR] = {"Vector", sizeof(struct vec3)},
    [TYPE_MATRIX] = {"Matrix", sizeof(struct matrix)},
    [TYPE_FRAME] = {"Frame", sizeof(struct frame)},
    [TYPE_MODEL] = {"Model", sizeof(struct model)},
    [TYPE_AXIS] = {"Axis", sizeof(struct axis)},
    [TYPE_LENGTH] = {"Length", sizeof(struct length)},
    [TYPE_ROTATION] = {"Rotation", sizeof(struct rotation)},
    [TYPE_KEY] = {"Key", (KEY_VALUES + 1) * WORD},
    [TYPE_VECTOR_KEY] = {"VectorKey", (KEY_VALUES + 3) * WORD},
    [TYPE_COLOUR_KEY] = {"ColourKey", (KEY_VALUES + 4) * WORD},
    [TYPE_OBJECT] = {"Object", WORD},
    [TYPE_CONSTRAINT] = {"Constraint", WORD},
    [TYPE_BODY] = {"Body", WORD},
    [TYPE_ANY] = {"Any", sizeof(struct any)},
};

uint32_t type_bytes(struct type type)
{
    return type.depth > 0 ? WORD : bases[type.base].bytes;
}

const char *type_base_name(enum type_base base)
{
    return bases[base].name;
}

enum type_base type_base_named(const char *name)
{
    for (enum type_base base = TYPE_FIRST_WRITTEN; base < TYPE_BASE_COUNT; base++)
        if (strcmp(name, bases[base].name) == 0)
            return base;
    return strcmp(name, "Color") == 0 ? TYPE_COLOUR : TYPE_INVALID;
}

static struct type_name spell(const char *prefix, struct type type)
{
    struct type_name name;
    const size_t depth = MIN(type.depth, TYPE_MAX_DEPTH);
    char *at = stpcpy(name.text, prefix);
    memset(at, '[', depth);
    at = stpcpy(at + depth, type.base == TYPE_NEVER && depth ? "" : bases[type.base].name);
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
    return spell(strchr("AIO", bases[type.base].name[0]) ? "an " : "a ", type);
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
