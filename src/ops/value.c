#include "src/ops/value.h"

#include "src/maths/curve.h"

static const uint32_t sizes[TYPE_BASE_COUNT] = {
    [TYPE_INVALID] = WORD,
    [TYPE_NEVER] = WORD,
    [TYPE_GENERIC] = WORD,
    [TYPE_INT] = WORD,
    [TYPE_FLOAT] = WORD,
    [TYPE_BOOL] = WORD,
    [TYPE_STRING] = WORD,
    [TYPE_COLOUR] = sizeof(struct colour),
    [TYPE_VECTOR] = sizeof(struct vec3),
    [TYPE_MATRIX] = sizeof(struct matrix),
    [TYPE_FRAME] = sizeof(struct frame),
    [TYPE_MODEL] = sizeof(struct model),
    [TYPE_AXIS] = sizeof(struct axis),
    [TYPE_LENGTH] = sizeof(struct length),
    [TYPE_ROTATION] = sizeof(struct rotation),
    [TYPE_KEY] = (KEY_VALUES + 1) * WORD,
    [TYPE_VECTOR_KEY] = (KEY_VALUES + 3) * WORD,
    [TYPE_COLOUR_KEY] = (KEY_VALUES + 4) * WORD,
    [TYPE_IMAGE] = WORD,
    [TYPE_OBJECT] = WORD,
    [TYPE_CONSTRAINT] = WORD,
    [TYPE_BODY] = WORD,
    [TYPE_ANY] = sizeof(struct any),
};

uint32_t type_bytes(struct type type)
{
    return type.depth > 0 ? WORD : sizes[type.base];
}
