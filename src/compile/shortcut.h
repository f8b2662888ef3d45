/* Shortcuts: the commonest small operators, which the interpreter does in line.
 *
 * One does only the usual case, and leaves any other to the operator's function. So errors have one
 * wording, and a shortcut can be taken away without changing any result. */
#ifndef CORBEL_COMPILE_SHORTCUT_H
#define CORBEL_COMPILE_SHORTCUT_H

/* X(its opcode, its function in vm/shortcuts.h, the operator's name, the types of its first two
 * pins and of its result). One with a single pin names that twice. */
#define EACH_SHORTCUT(X)                                 \
    X(ADD_INTS, add_ints, "+", INT, INT, INT)            \
    X(SUBTRACT_INTS, subtract_ints, "-", INT, INT, INT)  \
    X(MULTIPLY_INTS, multiply_ints, "*", INT, INT, INT)  \
    X(ADD, add, "+", FLOAT, FLOAT, FLOAT)                \
    X(SUBTRACT, subtract, "-", FLOAT, FLOAT, FLOAT)      \
    X(MULTIPLY, multiply, "*", FLOAT, FLOAT, FLOAT)      \
    X(DIVIDE, divide, "/", FLOAT, FLOAT, FLOAT)          \
    X(LESS, less, "<", FLOAT, FLOAT, BOOL)               \
    X(GREATER, greater, ">", FLOAT, FLOAT, BOOL)         \
    X(SCALE, scale, "*", FLOAT, LENGTH, LENGTH)          \
    X(WIDEN, widen, "convert", INT, INT, FLOAT)          \
    X(MEASURE, measure, "convert", FLOAT, FLOAT, LENGTH) \
    X(RESEED, reseed, "reseed", INT, INT, INT)           \
    X(RANDOM, random, "random", INT, FLOAT, FLOAT)

/* Each has three opcodes: for two slots, for a constant second, and for a constant first. */
#define SHORTCUT_OPCODES(opcode, ...) \
    DO_##opcode, DO_##opcode##_TO_CONSTANT, DO_##opcode##_FROM_CONSTANT,

#endif
