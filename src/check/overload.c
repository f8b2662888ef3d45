#include "src/check/overload.h"

#include "src/ops/convert.h"

static const struct pin_decl *pin_for(const struct proc_decl *signature, size_t operand)
{
    return &signature->inputs.items[MIN(operand, signature->inputs.count - 1)];
}

static struct type substitute(struct type type, struct type generic)
{
    if (type.base != TYPE_GENERIC)
        return type;
    return (struct type){generic.base, (uint8_t)(generic.depth + type.depth)};
}

struct type overload_pin(const struct overload *overload, size_t operand)
{
    if (overload->choices)
        return type_of(TYPE_ANY);
    return substitute(pin_for(overload->signature, operand)->type, overload->generic);
}

/* T is the common type of what the operands put in its place. Repeated pins that have none make
 * it Any, as the items of a list do. */
static struct type bind_generic(const struct proc_decl *signature, const struct node *node)
{
    struct type generic = type_of(TYPE_NEVER);
    for (uint32_t i = 0; i < node->operand_count; i++) {
        const struct pin_decl *pin = pin_for(signature, i);
        struct type given = node->operands[i]->type;
        if (pin->type.base != TYPE_GENERIC)
            continue;
        given.depth -= MIN(given.depth, pin->type.depth);
        struct type common;
        if (type_common(generic, given, &common))
            generic = common;
        else if (pin->repeats)
            return type_of(TYPE_ANY);
    }
    return generic;
}

static struct overload instantiate(const struct node *node, size_t index)
{
    const struct proc_decl *signature = node->entry->signatures[index];
    const struct type generic = bind_generic(signature, node);
    return (struct overload){&node->entry->overloads.ops[index], signature, generic,
                             .output = substitute(signature->outputs.items[0].type, generic)};
}

/* The first operand that does not fit, or the number of operands. */
static uint32_t first_misfit(const struct overload *overload, const struct node *node)
{
    uint32_t i = 0;
    while (i < node->operand_count && type_fits(node->operands[i]->type, overload_pin(overload, i)))
        i++;
    return i;
}

static bool fits(const struct overload *overload, const struct node *node)
{
    return first_misfit(overload, node) == node->operand_count &&
           (!(overload->op->flags & OP_COMPARES) || type_is_comparable(overload->generic));
}

static void report_pin(struct program *program, struct proc *proc, const struct node *node)
{
    const struct overload only = instantiate(node, 0);
    const uint32_t misfit = first_misfit(&only, node);
    const struct node *operand = node->operands[misfit];
    const struct pin_decl *pin = pin_for(only.signature, misfit);
    const char *name = only.op->name;
    const char *what = arena_format(&program->scratch, "input '%s' of '%s'", pin->name.text, name);
    if (strcmp(name, "names =") == 0)
        what = "a row with several names, unless it is a call with as many outputs,";
    else if (strcmp(name, "[]") == 0)
        what = misfit == 0 ? "indexing" : "an index";
    else if (only.op->flags & OP_INLINE)
        what = arena_format(&program->scratch, "'%s'", name);
    report_misfit(program, proc, operand, pin->type, what);
}

static void report_no_overload(struct program *program, struct proc *proc, const struct node *node)
{
    const struct op *op = node->entry->overloads.ops;
    const char *given = "";
    bool comparable = true;
    for (uint32_t i = 0; i < node->operand_count; i++) {
        const char *joint = i + 1 == node->operand_count ? " and " : ", ";
        given = arena_format(&program->scratch, "%s%s%s", given, i ? joint : "",
                             type_phrase(node->operands[i]->type).text);
        comparable = comparable && type_is_comparable(node->operands[i]->type);
    }
    const bool compares = op[node->entry->overloads.count - 1].flags & OP_COMPARES;
    proc_error(program, proc, node->at, "'%s' cannot take %s%s", op->name, given,
               compares && !comparable
                   ? ": Frames, Models and the parts of scenes cannot be compared"
                   : "");
}

static bool any_operand(const struct node *node, enum type_base base, uint8_t deepest)
{
    for (uint32_t i = 0; i < node->operand_count; i++)
        if (node->operands[i]->type.base == base && node->operands[i]->type.depth <= deepest)
            return true;
    return false;
}

static struct overload choose_when_run(struct program *program, const struct overload *fitting,
                                       size_t count, uint32_t pins)
{
    struct op_choice *choices = ARENA_ARRAY(&program->arena, struct op_choice, count + 1);
    for (size_t i = 0; i < count; i++) {
        choices[i] = (struct op_choice){.op = fitting[i].op, .output = fitting[i].output};
        for (uint32_t pin = 0; pin < pins; pin++)
            choices[i].pins[pin] = overload_pin(&fitting[i], pin);
    }
    return (struct overload){&choosing_op, .output = type_of(TYPE_ANY), .choices = choices};
}

struct overload overload_choose(struct program *program, struct proc *proc, const struct node *node)
{
    const size_t total = node->entry->overloads.count;
    const bool unsure =
        any_operand(node, TYPE_ANY, TYPE_MAX_DEPTH) || any_operand(node, TYPE_NEVER, 0);
    struct overload *fitting = NULL;
    size_t count = 0;
    for (size_t i = 0; i < total; i++) {
        const struct overload overload = instantiate(node, i);
        if (!fits(&overload, node))
            continue;
        if (!unsure)
            return overload;
        if (!fitting)
            fitting = ARENA_ARRAY(&program->scratch, struct overload, total);
        fitting[count++] = overload;
    }
    if (count == 0) {
        (total == 1 ? report_pin : report_no_overload)(program, proc, node);
        return (struct overload){0};
    }
    if (count == 1)
        return fitting[0];
    /* With an unwired operand it can only fail, so its result fits anywhere. */
    if (any_operand(node, TYPE_NEVER, 0)) {
        fitting[0].output = type_of(TYPE_NEVER);
        return fitting[0];
    }
    if (fitting[count - 1].op->flags & OP_COMPARES)
        return fitting[count - 1];
    return choose_when_run(program, fitting, count, node->operand_count);
}

void report_misfit(struct program *program, struct proc *proc, const struct node *given,
                   struct type wanted, const char *what)
{
    const bool any_list = wanted.base == TYPE_GENERIC;
    const char *advice = "";
    if (type_is(wanted, TYPE_INT) && type_is(given->type, TYPE_FLOAT))
        advice = "; use round, floor or div";
    else if (type_is(wanted, TYPE_MODEL) && type_is(given->type, TYPE_FRAME))
        advice = "; fill it with cube or cylinder";
    proc_error(program, proc, given->at, "%s takes %s%s, but this is %s%s", what,
               any_list ? "a list" : type_phrase(wanted).text,
               any_list && wanted.depth > 1 ? " of lists" : "", type_phrase(given->type).text,
               advice);
}
