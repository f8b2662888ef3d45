#include "src/compile/shorten.h"

struct shortcut {
    enum opcode code;
    const char *name;
    enum type_base first;
    enum type_base second;
    enum type_base result;
};

#define DESCRIBE(opcode, function, name, first, second, result) \
    {DO_##opcode, name, TYPE_##first, TYPE_##second, TYPE_##result},

static const struct shortcut shortcuts[] = {EACH_SHORTCUT(DESCRIBE)};

/* `random` finds its third pin behind its second. */
static bool has_pins_for(enum opcode code, const struct op_use *use)
{
    const struct pin_place *pins = use->operands;
    if (code == DO_RANDOM)
        return pins[2].base == pins[1].base && pins[2].offset == pins[1].offset + WORD;
    return use->operand_count == (code == DO_WIDEN || code == DO_MEASURE ? 1U : 2U);
}

static void take_shortcut(struct instruction *at)
{
    const struct op_use *use = &at->use;
    for (size_t i = 0; use->operand_count > 0 && i < COUNT_OF(shortcuts); i++) {
        const struct shortcut *shortcut = &shortcuts[i];
        if (!type_is(use->output, shortcut->result) || !type_is(use->input, shortcut->first) ||
            (use->operand_count > 1 && !type_is(use->second, shortcut->second)) ||
            strcmp(at->node->op->name, shortcut->name) != 0 || !has_pins_for(shortcut->code, use))
            continue;
        const struct pin_place first = use->operands[0];
        const struct pin_place second = use->operands[use->operand_count > 1];
        if (first.base && second.base)
            return;
        at->code = shortcut->code + second.base + 2 * first.base;
        at->slot = use->result;
        at->pins[0] = first.offset;
        at->pins[1] = second.offset;
        return;
    }
}

static bool is_tested_comparison(const struct instruction *at)
{
    const uint32_t outcomes = OP_INTS_LESS | OP_INTS_EQUAL | OP_INTS_GREATER;
    return at->code == DO_OPERATOR && at->node->op->flags & outcomes && !at->use.operands[0].base &&
           at[1].code == DO_JUMP_UNLESS && at[1].from.operand == at->use.result;
}

/* False if it holds for no Int. */
static bool find_range(uint32_t outcomes, int64_t constant, uint64_t *least, uint64_t *span)
{
    const bool below = outcomes & OP_INTS_LESS;
    const bool above = outcomes & OP_INTS_GREATER;
    const bool is_strict = !(outcomes & OP_INTS_EQUAL);
    if (is_strict && below != above && constant == (below ? INT64_MIN : INT64_MAX))
        return false;
    const uint64_t last =
        below ? (uint64_t)constant - is_strict : (uint64_t)(above ? INT64_MAX : constant);
    *least = above ? (uint64_t)constant + is_strict : (uint64_t)(below ? INT64_MIN : constant);
    *span = last - *least;
    return true;
}

static void fuse_comparison(struct instruction *code, size_t index, const struct text *constants)
{
    struct instruction *at = &code[index];
    const struct pin_place *pins = at->use.operands;
    if (!pins[1].base) {
        at->code = DO_COMPARE;
        at->slot = at->node->op->flags / OP_INTS_LESS;
        at->pins[0] = pins[0].offset;
        at->pins[1] = pins[1].offset;
        return;
    }
    struct instruction test = {DO_TEST, at->use.result, at->node, .tested = pins[0].offset,
                               .skip = (at[1].target - (uint32_t)index) * (uint32_t)sizeof *at};
    int64_t constant;
    memcpy(&constant, constants->bytes + pins[1].offset, sizeof constant);
    if (at[1].target - index < UINT32_MAX / sizeof *at &&
        find_range(at->node->op->flags, constant, &test.least, &test.span))
        *at = test;
}

static bool leaves_at_once(enum opcode code)
{
    return code == DO_JUMP || (code >= DO_RETURN && code <= DO_RETURN_MODEL);
}

void shorten_code(struct instruction *code, size_t length, const struct text *constants)
{
    for (size_t i = length; i-- > 0;) {
        struct instruction *at = &code[i];
        if (at->code == DO_JUMP && leaves_at_once(code[at->target].code)) {
            *at = code[at->target];
        } else if (is_tested_comparison(at)) {
            fuse_comparison(code, i, constants);
        } else if (at->code == DO_OPERATOR) {
            take_shortcut(at);
        }
    }
}
