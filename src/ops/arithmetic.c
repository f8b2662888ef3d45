/* + - * / for every type that has them. */
#include "src/ops/table.h"

static bool add_ints(struct op_call *call)
{
    int64_t *sum = op_result(call);
    return !__builtin_add_overflow(pin_int(call, 0), pin_int(call, 1), sum) ||
           op_fail_overflow(call);
}

static bool subtract_ints(struct op_call *call)
{
    int64_t *rest = op_result(call);
    return !__builtin_sub_overflow(pin_int(call, 0), pin_int(call, 1), rest) ||
           op_fail_overflow(call);
}

static bool multiply_ints(struct op_call *call)
{
    int64_t *product = op_result(call);
    return !__builtin_mul_overflow(pin_int(call, 0), pin_int(call, 1), product) ||
           op_fail_overflow(call);
}

static bool negate_int(struct op_call *call)
{
    return pin_int(call, 0) == INT64_MIN ? op_fail_overflow(call)
                                         : give_int(call, -pin_int(call, 0));
}

static bool add_floats(struct op_call *call)
{
    return give_float(call, pin_float(call, 0) + pin_float(call, 1));
}

static bool subtract_floats(struct op_call *call)
{
    return give_float(call, pin_float(call, 0) - pin_float(call, 1));
}

static bool multiply_floats(struct op_call *call)
{
    return give_float(call, pin_float(call, 0) * pin_float(call, 1));
}

static bool divide_floats(struct op_call *call)
{
    return check_divisor(call, pin_float(call, 1)) &&
           give_float(call, pin_float(call, 0) / pin_float(call, 1));
}

static bool negate_float(struct op_call *call)
{
    return give_float(call, -pin_float(call, 0));
}

/* A Length is three Floats as a Vector is, so these serve both. */
_Static_assert(sizeof(struct length) == sizeof(struct vec3), "a Length is laid out as a Vector");

static bool add_triples(struct op_call *call)
{
    return give_vector(call, vec3_add(pin_vector(call, 0), pin_vector(call, 1)));
}

static bool subtract_triples(struct op_call *call)
{
    return give_vector(call, vec3_subtract(pin_vector(call, 0), pin_vector(call, 1)));
}

static bool triple_times_number(struct op_call *call)
{
    return give_vector(call, vec3_scale(pin_vector(call, 0), pin_float(call, 1)));
}

static bool number_times_triple(struct op_call *call)
{
    return give_vector(call, vec3_scale(pin_vector(call, 1), pin_float(call, 0)));
}

static bool triple_over_number(struct op_call *call)
{
    return check_divisor(call, pin_float(call, 1)) &&
           give_vector(call, vec3_divide(pin_vector(call, 0), pin_float(call, 1)));
}

static bool negate_triple(struct op_call *call)
{
    return give_vector(call, vec3_scale(pin_vector(call, 0), -1));
}

static bool multiply_vectors(struct op_call *call)
{
    return give_vector(call, vec3_multiply(pin_vector(call, 0), pin_vector(call, 1)));
}

static bool divide_vectors(struct op_call *call)
{
    const struct vec3 a = pin_vector(call, 0);
    const struct vec3 b = pin_vector(call, 1);
    return check_divisor(call, b.x) && check_divisor(call, b.y) && check_divisor(call, b.z) &&
           give_vector(call, vec3(a.x / b.x, a.y / b.y, a.z / b.z));
}

static bool negate_axis(struct op_call *call)
{
    const struct axis axis = pin_axis(call, 0);
    *(struct axis *)op_result(call) = (struct axis){axis.index, !axis.negative};
    return true;
}

static bool multiply_matrices(struct op_call *call)
{
    const struct matrix *a = pin(call, 0);
    const struct matrix *b = pin(call, 1);
    struct matrix *product = op_result(call);
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 4; column++) {
            double sum = 0;
            for (int k = 0; k < 4; k++)
                sum += a->rows[row][k] * b->rows[k][column];
            if (!isfinite(sum))
                return op_fail_not_finite(call);
            product->rows[row][column] = sum;
        }
    }
    return true;
}

static bool matrix_times_point(struct op_call *call)
{
    const struct matrix *matrix = pin(call, 0);
    struct vec3 moved;
    for (int i = 0; i < 3; i++) {
        const double *row = matrix->rows[i];
        moved.at[i] = vec3_dot(vec3(row[0], row[1], row[2]), pin_vector(call, 1)) + row[3];
    }
    return give_vector(call, moved);
}

static bool join_strings(struct op_call *call)
{
    const struct block *a = pin_list(call, 0);
    const struct block *b = pin_list(call, 1);
    struct block *joined = block_new_string(&call->heap, op_scope(call), a->count + b->count);
    memcpy(joined->items, a->items, a->count);
    memcpy(joined->items + a->count, b->items, b->count);
    *(struct block **)op_result(call) = joined;
    call->fuel -= (int64_t)joined->count / 16;
    return true;
}

#define BINARY(symbol, a, b, result, function)                                               \
    {                                                                                        \
        symbol, "(a: " a ", b: " b ") -> (result: " result ")", function, .flags = OP_INLINE \
    }
#define NEGATION(type, function)                                                       \
    {                                                                                  \
        "unary -", "(a: " type ") -> (result: " type ")", function, .flags = OP_INLINE \
    }

static const struct op ops[] = {
    BINARY("+", "Int", "Int", "Int", add_ints),
    BINARY("+", "Float", "Float", "Float", add_floats),
    BINARY("+", "Vector", "Vector", "Vector", add_triples),
    BINARY("+", "Length", "Length", "Length", add_triples),
    BINARY("+", "String", "String", "String", join_strings),
    BINARY("-", "Int", "Int", "Int", subtract_ints),
    BINARY("-", "Float", "Float", "Float", subtract_floats),
    BINARY("-", "Vector", "Vector", "Vector", subtract_triples),
    BINARY("-", "Length", "Length", "Length", subtract_triples),
    BINARY("*", "Int", "Int", "Int", multiply_ints),
    BINARY("*", "Float", "Float", "Float", multiply_floats),
    BINARY("*", "Vector", "Vector", "Vector", multiply_vectors),
    BINARY("*", "Vector", "Float", "Vector", triple_times_number),
    BINARY("*", "Float", "Vector", "Vector", number_times_triple),
    BINARY("*", "Length", "Float", "Length", triple_times_number),
    BINARY("*", "Float", "Length", "Length", number_times_triple),
    BINARY("*", "Matrix", "Matrix", "Matrix", multiply_matrices),
    BINARY("*", "Matrix", "Vector", "Vector", matrix_times_point),
    BINARY("/", "Float", "Float", "Float", divide_floats),
    BINARY("/", "Vector", "Vector", "Vector", divide_vectors),
    BINARY("/", "Vector", "Float", "Vector", triple_over_number),
    BINARY("/", "Length", "Float", "Length", triple_over_number),
    NEGATION("Int", negate_int),
    NEGATION("Float", negate_float),
    NEGATION("Vector", negate_triple),
    NEGATION("Length", negate_triple),
    NEGATION("Axis", negate_axis),
};

const struct op_family arithmetic_ops = {"Arithmetic", ops, COUNT_OF(ops)};
