#include "src/ops/table.h"

const struct op_family *const op_families[] = {
    &frame_ops,   &arrangement_ops, &model_ops,     &shape_ops,      &terrain_ops,    &outline_ops,
    &boolean_ops, &lettering_ops,   &reshaping_ops, &extrusion_ops,  &transform_ops,  &deformer_ops,
    &surface_ops, &image_ops,       &object_ops,    &constraint_ops, &animation_ops,  &colour_ops,
    &vector_ops,  &matrix_ops,      &list_ops,      &maths_ops,      &chance_ops,     &bit_ops,
    &text_ops,    &column_ops,      &checking_ops,  &arithmetic_ops, &comparison_ops, NULL,
};

struct op_overloads op_overloads_at(const struct op_family *family, size_t index)
{
    struct op_overloads found = {&family->ops[index], 1};
    while (index + found.count < family->count &&
           strcmp(found.ops[found.count].name, found.ops->name) == 0)
        found.count++;
    return found;
}

struct op_overloads op_find(const char *name)
{
    for (const struct op_family *const *family = op_families; *family; family++)
        for (size_t i = 0; i < (*family)->count; i++)
            if (strcmp((*family)->ops[i].name, name) == 0)
                return op_overloads_at(*family, i);
    return (struct op_overloads){0};
}
