#include "src/compile/shorten.h"

static bool is_tested_comparison(const struct instruction *at)
{
    const uint32_t outcomes = OP_INTS_LESS | OP_INTS_EQUAL | OP_INTS_GREATER;
    return at->code == DO_OPERATOR && at->node->op->flags & outcomes &&
           at[1].code == DO_JUMP_UNLESS && at[1].from.operand == at->use.result;
}

void shorten_code(struct instruction *code, size_t length)
{
    for (size_t i = length; i-- > 0;) {
        struct instruction *at = &code[i];
        if (at->code == DO_JUMP &&
            (code[at->target].code == DO_RETURN || code[at->target].code == DO_JUMP)) {
            *at = code[at->target];
        } else if (is_tested_comparison(at)) {
            at->code = DO_COMPARE;
            at->slot = at->node->op->flags / OP_INTS_LESS;
        }
    }
}
