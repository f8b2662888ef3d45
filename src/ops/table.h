/* All operators, by family. */
#ifndef CORBEL_OPS_TABLE_H
#define CORBEL_OPS_TABLE_H

#include "src/ops/op.h"

extern const struct op_family arithmetic_ops;
extern const struct op_family comparison_ops;
extern const struct op_family frame_ops;
extern const struct op_family list_ops;
extern const struct op_family maths_ops;
extern const struct op_family model_ops;
extern const struct op_family arrangement_ops;
extern const struct op_family shape_ops;
extern const struct op_family terrain_ops;
extern const struct op_family outline_ops;
extern const struct op_family boolean_ops;
extern const struct op_family lettering_ops;
extern const struct op_family reshaping_ops;
extern const struct op_family extrusion_ops;
extern const struct op_family transform_ops;
extern const struct op_family deformer_ops;
extern const struct op_family surface_ops;
extern const struct op_family image_ops;
extern const struct op_family chance_ops;
extern const struct op_family bit_ops;
extern const struct op_family vector_ops;
extern const struct op_family matrix_ops;
extern const struct op_family colour_ops;
extern const struct op_family text_ops;
extern const struct op_family column_ops;
extern const struct op_family checking_ops;
extern const struct op_family object_ops;
extern const struct op_family constraint_ops;
extern const struct op_family animation_ops;

/* In the order of the reference; NULL ends it. */
extern const struct op_family *const op_families[];

struct op_overloads {
    const struct op *ops;
    size_t count; /* 0 if there is no such operator */
};

struct op_overloads op_find(const char *name);

/* The overloads that start at an index of a family. */
struct op_overloads op_overloads_at(const struct op_family *family, size_t index);

#endif
