/* The type of a wire: a base inside some number of lists. */
#ifndef CORBEL_OPS_TYPE_H
#define CORBEL_OPS_TYPE_H

#include "src/base/common.h"

enum { TYPE_MAX_DEPTH = 64 };

enum type_base {
    TYPE_INVALID, /* after an error: fits everything, so that one fault gives one message */
    TYPE_NEVER,   /* of `?` and of the items of `[]`: there is no such value */
    TYPE_GENERIC, /* the T in an operator's signature */
    TYPE_INT,
    TYPE_FLOAT,
    TYPE_BOOL,
    TYPE_STRING,
    TYPE_COLOUR,
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_FRAME,
    TYPE_MODEL,
    TYPE_AXIS,
    TYPE_LENGTH,
    TYPE_ROTATION,
    TYPE_KEY,
    TYPE_VECTOR_KEY,
    TYPE_COLOUR_KEY,
    TYPE_IMAGE,
    TYPE_OBJECT,
    TYPE_CONSTRAINT,
    TYPE_BODY,
    TYPE_ANY,
    TYPE_BASE_COUNT,
    TYPE_FIRST_WRITTEN = TYPE_INT /* from here on, users can write them */
};

struct type {
    uint8_t base; /* an enum type_base */
    uint8_t depth;
};

static inline struct type type_of(enum type_base base)
{
    return (struct type){(uint8_t)base, 0};
}

static inline struct type type_list_of(struct type item)
{
    return (struct type){item.base, (uint8_t)(item.depth + 1)};
}

static inline struct type type_item(struct type list)
{
    return (struct type){list.base, (uint8_t)(list.depth - 1)};
}

static inline bool type_same(struct type a, struct type b)
{
    return a.base == b.base && a.depth == b.depth;
}

static inline bool type_is(struct type type, enum type_base base)
{
    return type_same(type, type_of(base));
}

/* Whether its values point to no list or string. */
static inline bool type_is_plain(struct type type)
{
    return type.depth == 0 && type.base != TYPE_STRING && type.base != TYPE_ANY;
}

/* Whether its values are one block of memory that points to no other. */
static inline bool type_is_one_block(struct type type)
{
    return type_is(type, TYPE_STRING) || (type.depth == 1 && type_is_plain(type_item(type)));
}

static inline bool type_may_hold_model(struct type type)
{
    return type.base == TYPE_MODEL || type.base == TYPE_ANY;
}

/* Whether its values may point into the arenas of geometry, or into the cache of files. */
static inline bool type_may_hold_geometry(struct type type)
{
    return type_may_hold_model(type) || type.base == TYPE_IMAGE;
}

/* Whether its values point to parts of a scene, in the memory of the synthesis that made them. */
static inline bool type_is_of_scene(struct type type)
{
    return type.base >= TYPE_OBJECT && type.base <= TYPE_BODY;
}

/* Whether an output of this type is a whole scene. */
static inline bool type_is_scene(struct type type)
{
    return type.base == TYPE_OBJECT && type.depth <= 1;
}

const char *type_base_name(enum type_base base);

/* TYPE_INVALID if users cannot write this name. */
enum type_base type_base_named(const char *name);

struct type_name {
    char text[2 * TYPE_MAX_DEPTH + 24];
};

/* As written in a file: "[Int]". */
struct type_name type_name(struct type type);

/* With an article: "an Int", "a list [Int]". */
struct type_name type_phrase(struct type type);

/* Whether a value can be converted without an operator. From Any, that is checked when it runs. */
bool type_fits(struct type from, struct type to);

/* The narrowest type that both fit. False if there is none. */
bool type_common(struct type a, struct type b, struct type *common);

/* Whether `==` takes values of this type. */
bool type_is_comparable(struct type type);

#endif
