#include "src/ops/object.h"

const char *const body_shape_names[] = {"box", "sphere", "cylinder", NULL};

void setting_store(void *to, struct type type, const void *value)
{
    if (type.base == TYPE_VECTOR)
        *(struct vec3 *)to = *(const struct vec3 *)value;
    else if (type.base == TYPE_ROTATION)
        *(struct rotation *)to = *(const struct rotation *)value;
    else if (type.base == TYPE_MATRIX)
        *(struct affine *)to = matrix_affine(value);
    else
        *(double *)to = *(const double *)value;
}

void take_setting(const struct settings_sink *sink, uint32_t pin_index, enum type_base base,
                  void *to)
{
    struct op_call *call = sink->call;
    if (!(scene_site_of(call)->deferred >> pin_index & 1)) {
        setting_store(to, type_of(base), pin(call, pin_index));
        return;
    }
    const struct driver driver = {((const struct detail *)pin_pointer(call, pin_index))->suspension,
                                  *sink->drivers, (uint32_t)((char *)to - (char *)sink->settings),
                                  type_of(base)};
    *sink->drivers = arena_copy(&call->geometry->parts, &driver, sizeof driver);
}
