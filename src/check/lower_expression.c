#include "src/check/lower_expression.h"

#include "src/base/suggest.h"
#include "src/check/callee.h"

/* Comparing a name with every row is slow, so a procedure full of errors gets only some advice. */
enum { MAX_ERRORS_WITH_ADVICE = 50 };

struct node *lowering_add_node(struct lowering *lowering, enum node_kind kind, struct span at,
                               const struct place *place, size_t operand_count)
{
    struct node *node = node_new(&lowering->program->arena, lowering->proc, kind,
                                 place->call.source ? place->call : at, operand_count);
    node->loop = place->loop;
    lowering->proc->broken = lowering->proc->broken || kind == NODE_INVALID;
    return node;
}

static struct node *add_above(struct lowering *lowering, enum node_kind kind, struct span at,
                              const struct place *place, struct node *operand)
{
    struct node *node = lowering_add_node(lowering, kind, at, place, 1);
    node->operands[0] = operand;
    return node;
}

struct node *lowering_add_operator(struct lowering *lowering, const char *name, struct span at,
                                   const struct place *place, size_t operand_count)
{
    struct node *node = lowering_add_node(lowering, NODE_OPERATOR, at, place, operand_count);
    node->entry = program_op(lowering->program, name);
    return node;
}

static struct node *add_constant(struct lowering *lowering, enum type_base base, const void *value,
                                 struct span at, const struct place *place)
{
    struct node *node = lowering_add_node(lowering, NODE_CONSTANT, at, place, 0);
    node->type = type_of(base);
    node->constant = arena_copy(&lowering->program->arena, value, type_bytes(node->type));
    return node;
}

struct node *lowering_add_integer(struct lowering *lowering, enum type_base base, int64_t value,
                                  struct span at, const struct place *place)
{
    return add_constant(lowering, base, &value, at, place);
}

void lowering_defer(struct lowering *lowering, struct expr *expr, struct node **slot,
                    const struct place *place)
{
    ARRAY_PUSH(&lowering->program->scratch, &lowering->pending,
               (struct pending_expr){expr, slot, *place});
}

static struct node *defer_operands(struct lowering *lowering, const struct expr *expr,
                                   struct node *node, const struct place *place)
{
    for (size_t i = 0; i < expr->operands.count; i++)
        lowering_defer(lowering, expr->operands.items[i].value, &node->operands[i], place);
    return node;
}

static void add_local(struct lowering *lowering, struct place *place, const char *name,
                      struct node *node)
{
    if (strcmp(name, "_") == 0)
        return;
    const struct local local = {name, node, place->locals};
    place->locals = arena_copy(&lowering->program->scratch, &local, sizeof local);
}

static struct node *lower_literal(struct lowering *lowering, const struct expr *expr,
                                  const struct place *place)
{
    union value value = {.integer = expr->integer};
    enum type_base base = expr->kind == EXPR_BOOL ? TYPE_BOOL : TYPE_INT;
    if (expr->kind == EXPR_FLOAT) {
        base = TYPE_FLOAT;
        value.number = expr->number;
    } else if (expr->kind == EXPR_PERCENT || expr->kind == EXPR_SHARES) {
        base = TYPE_LENGTH;
        value.length = expr->kind == EXPR_PERCENT ? (struct length){.percent = expr->number}
                                                  : (struct length){.shares = expr->number};
    } else if (expr->kind == EXPR_STRING) {
        base = TYPE_STRING;
        value.block =
            block_in_arena(&lowering->program->arena, expr->name.text, expr->string_length, 1);
    } else if (expr->kind == EXPR_COLOUR) {
        base = TYPE_COLOUR;
        value.colour = colour_from_rgba((uint32_t)expr->integer);
    } else if (expr->kind == EXPR_AXIS) {
        base = TYPE_AXIS;
        value.axis = (struct axis){.index = (int32_t)expr->integer};
    }
    return add_constant(lowering, base, &value, expr->at, place);
}

const char *lowering_advise_on_name(const struct lowering *lowering, const char *name,
                                    const struct place *place, struct suggestion *suggestion)
{
    if (lowering->program->errors.error_count > MAX_ERRORS_WITH_ADVICE)
        return "";
    if (strcmp(name, "_") == 0)
        return "; '_' skips a value and cannot be read";
    for (const struct local *local = place->locals; local; local = local->outer)
        suggest_offer(suggestion, local->name);
    for (size_t i = 0; i < lowering->proc->nodes.count; i++)
        if (lowering->proc->nodes.items[i]->name && !lowering->proc->nodes.items[i]->loop)
            suggest_offer(suggestion, lowering->proc->nodes.items[i]->name);
    for (enum token_kind word = TOKEN_TRUE; word <= TOKEN_Z; word++)
        suggest_offer(suggestion, token_spelling(word));
    if (suggestion->best)
        return suggest_phrase(suggestion);
    if (map_get(&lowering->proc->module->procs, name) || op_find(name).count)
        return arena_format(&lowering->program->scratch, "; did you mean '%s()'?", name);
    return lowering->proc->role == PROC_DEFAULT ? "; a default can use only earlier inputs" : "";
}

static struct node *lower_name(struct lowering *lowering, const struct name *name,
                               const struct place *place)
{
    const struct local *local = place->locals;
    while (local && strcmp(local->name, name->text) != 0)
        local = local->outer;
    struct node *named = local ? local->node : map_get(&lowering->names, name->text);
    if (named)
        return add_above(lowering, NODE_VIEW, name->at, place, named);
    struct suggestion suggestion = {.typed = name->text};
    if (!lowering->proc->decl->broken_header)
        proc_error(lowering->program, lowering->proc, name->at, "there is no row or input '%s'%s",
                   name->text, lowering_advise_on_name(lowering, name->text, place, &suggestion));
    return lowering_add_node(lowering, NODE_INVALID, name->at, place, 0);
}

struct node *lowering_add_call(struct lowering *lowering, struct proc *callee, struct span at,
                               const struct place *place)
{
    struct node *call =
        lowering_add_node(lowering, NODE_CALL, at, place, callee->decl->inputs.count);
    call->callee = callee;
    if (callee->callers.count == 0 || ARRAY_LAST(&callee->callers) != lowering->proc)
        ARRAY_PUSH(&lowering->program->arena, &callee->callers, lowering->proc);
    return call;
}

static bool is_literal(const struct expr *expr)
{
    for (size_t i = 0; i < expr->operands.count; i++)
        if (!is_literal(expr->operands.items[i].value))
            return false;
    return expr->kind <= EXPR_AXIS || expr->kind == EXPR_OPERATOR;
}

/* Defaults would otherwise be most of a long procedure's nodes. */
static struct node *shared_literal(struct lowering *lowering, struct expr *literal,
                                   struct span call)
{
    struct node *node = hash_map_get(&lowering->literals, number_key((uintptr_t)literal));
    if (node)
        return node;
    const struct place place = {.call = call};
    node = lowering_add_node(lowering, NODE_VIEW, call, &place, 1);
    lowering_defer(lowering, literal, &node->operands[0], &place);
    hash_map_put(&lowering->program->scratch, &lowering->literals, number_key((uintptr_t)literal),
                 node);
    return node;
}

void lowering_connect_arguments(struct lowering *lowering, struct node *call,
                                const struct callee *callee, struct expr *const *arguments,
                                const struct place *place)
{
    struct place for_defaults = {.loop = place->loop, .call = call->at};
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const struct pin_decl *input =
            &callee->pins->inputs.items[MIN(i, callee->pins->inputs.count - 1)];
        struct node *argument = lowering_add_node(
            lowering, NODE_VIEW, arguments[i] ? arguments[i]->at : call->at, place, 1);
        call->operands[i] = argument;
        if (arguments[i]) {
            lowering_defer(lowering, arguments[i], &argument->operands[0], place);
        } else if (callee->entry && is_literal(input->fallback)) {
            argument->operands[0] = shared_literal(lowering, input->fallback, call->at);
        } else if (callee->entry) {
            lowering_defer(lowering, input->fallback, &argument->operands[0], &for_defaults);
        } else {
            struct node *fallback =
                lowering_add_call(lowering, callee->proc->defaults[i], call->at, place);
            memcpy(fallback->operands, call->operands, i * sizeof(struct node *));
            argument->operands[0] = add_above(lowering, NODE_OUTPUT, call->at, place, fallback);
        }
        if (callee->entry)
            add_local(lowering, &for_defaults, input->name.text, argument);
    }
}

struct node *lower_call(struct lowering *lowering, struct expr *expr, const struct place *place)
{
    /* No procedure hides an operator from another operator's default. */
    const struct callee callee = place->call.source
                                     ? callee_operator(lowering->program, expr->name.text)
                                     : callee_find(lowering->program, lowering->proc, expr);
    const struct arguments arguments =
        callee.pins ? callee_match(lowering->program, lowering->proc, &callee, expr)
                    : (struct arguments){0};
    if (!arguments.matched) {
        struct node *invalid =
            lowering_add_node(lowering, NODE_INVALID, expr->at, place, expr->operands.count);
        return defer_operands(lowering, expr, invalid, place);
    }
    struct node *call = callee.proc ? lowering_add_call(lowering, callee.proc, expr->at, place)
                                    : lowering_add_operator(lowering, callee.name, expr->at, place,
                                                            arguments.count);
    lowering_connect_arguments(lowering, call, &callee, arguments.values, place);
    expr->call = ARENA_NEW(&lowering->program->arena, struct resolved_call);
    *expr->call = (struct resolved_call){callee.pins, callee.proc, callee.entry,
                                         arena_copy(&lowering->program->arena, call->operands,
                                                    call->operand_count * sizeof(struct node *)),
                                         place->loop != NULL};
    return call;
}

const struct proc_decl *pins_of_call(const struct node *call)
{
    if (call->kind == NODE_INVALID)
        return NULL;
    return call->kind == NODE_CALL ? call->callee->decl : node_signature(call);
}

struct node *lowering_output_of(struct lowering *lowering, struct node *call, size_t output,
                                const struct place *place)
{
    const struct proc_decl *pins = pins_of_call(call);
    if (!pins || (call->kind == NODE_OPERATOR && pins->outputs.count == 1))
        return call;
    const bool of_proc = call->kind == NODE_CALL;
    struct node *node =
        add_above(lowering, of_proc ? NODE_OUTPUT : NODE_VIEW, call->at, place, call);
    node->index = of_proc ? (uint32_t)output : output_offset(pins, output);
    node->type = pins->outputs.items[output].type;
    return node;
}

static void report_unknown_member(struct lowering *lowering, const struct expr *expr,
                                  const struct proc_decl *pins)
{
    struct suggestion suggestion = {.typed = expr->name.text};
    const char *known = "";
    for (size_t i = 0; pins && i < pins->outputs.count; i++) {
        const char *name = pins->outputs.items[i].name.text;
        suggest_offer(&suggestion, name);
        known = arena_format(&lowering->program->scratch, "%s%s%s", known, i ? ", " : "; it has ",
                             name);
    }
    if (pins)
        proc_error(lowering->program, lowering->proc, expr->name.at, "'%s' has no output '%s'%s",
                   expr->operands.items[0].value->name.text, expr->name.text,
                   suggestion.best ? suggest_phrase(&suggestion) : known);
    else
        proc_error(lowering->program, lowering->proc, expr->name.at,
                   "there is no member '%s'; a Vector has x, y, z and a Colour r, g, b, a",
                   expr->name.text);
}

static struct node *lower_member(struct lowering *lowering, const struct expr *expr,
                                 const struct place *place)
{
    struct expr *whole = expr->operands.items[0].value;
    struct node *call = whole->kind == EXPR_CALL ? lower_call(lowering, whole, place) : NULL;
    const struct proc_decl *pins = call ? pins_of_call(call) : NULL;
    if (call && !pins)
        return call;
    if (pins && pin_named(&pins->outputs, expr->name.text) < pins->outputs.count)
        return lowering_output_of(lowering, call, pin_named(&pins->outputs, expr->name.text),
                                  place);

    const char *op_name = arena_format(&lowering->program->scratch, ".%s", expr->name.text);
    struct node *member = lowering_add_operator(lowering, op_name, expr->at, place, 1);
    if (!member->entry) {
        report_unknown_member(lowering, expr, pins);
        member->kind = NODE_INVALID;
    }
    if (!call)
        return defer_operands(lowering, expr, member, place);
    member->operands[0] = lowering_output_of(lowering, call, 0, place);
    return member;
}

/* `a and b` is `if a then b else false`, and `a or b` is `if a then true else b`. */
static struct node *lower_logic(struct lowering *lowering, const struct expr *expr,
                                const struct place *place)
{
    const bool is_or = expr->kind == EXPR_OR;
    struct node *choice = lowering_add_node(lowering, NODE_IF, expr->at, place, 3);
    choice->type = type_of(TYPE_BOOL);
    choice->operands[is_or ? 1 : 2] =
        lowering_add_integer(lowering, TYPE_BOOL, is_or, expr->at, place);
    lowering_defer(lowering, expr->operands.items[0].value, &choice->operands[0], place);
    lowering_defer(lowering, expr->operands.items[1].value, &choice->operands[is_or ? 2 : 1],
                   place);
    return choice;
}

/* Makes the loop's item and index visible in `place`, which moves inside the loop. */
static void enter_loop(struct lowering *lowering, const struct clause *clause, struct node *loop,
                       struct place *place)
{
    struct node *list = lowering_add_node(lowering, NODE_VIEW, clause->value->at, place, 1);
    loop->operands[0] = list;
    lowering_defer(lowering, clause->value, &list->operands[0], place);
    place->loop = loop;
    loop->bound[0] = add_above(lowering, NODE_ITEM, clause->name.at, place, list);
    add_local(lowering, place, clause->name.text, loop->bound[0]);
    if (!clause->index.text)
        return;
    if (strcmp(clause->index.text, clause->name.text) == 0 && strcmp(clause->name.text, "_") != 0)
        proc_error(lowering->program, lowering->proc, clause->index.at,
                   "the item and its index are both named '%s'", clause->name.text);
    loop->bound[1] = lowering_add_node(lowering, NODE_INDEX, clause->index.at, place, 0);
    add_local(lowering, place, clause->index.text, loop->bound[1]);
}

/* The chain of steps of a comprehension, while it is made. */
struct steps {
    struct node *collect;
    struct node **next;
    node_list carried; /* in the order of their clauses */
    size_t carried_on; /* how many of those have their CARRY */
};

static struct node *add_step(struct lowering *lowering, struct steps *steps, enum node_kind kind,
                             struct span at, const struct place *place)
{
    struct node *step = lowering_add_node(lowering, kind, at, place, kind == NODE_YIELD ? 1 : 2);
    step->collect = steps->collect;
    *steps->next = step;
    steps->next = kind == NODE_YIELD ? NULL : &step->operands[1];
    return step;
}

/* A start is outside its loop, and so sees neither the item nor the other carried values. */
static void add_start(struct lowering *lowering, struct steps *steps, const struct clause *clause,
                      const struct place *place)
{
    struct node *start = add_step(lowering, steps, NODE_START, clause->start->at, place);
    start->operands[0] = lowering_add_node(lowering, NODE_VIEW, clause->start->at, place, 1);
    lowering_defer(lowering, clause->start, &start->operands[0]->operands[0], place);
    start->carried = add_above(lowering, NODE_CARRIED, clause->name.at, place, start->operands[0]);
    start->index = (uint32_t)steps->carried.count; /* two may start alike */
    start->carried->index = start->index;
    ARRAY_PUSH(&lowering->program->scratch, &steps->carried, start->carried);
}

static void add_loop(struct lowering *lowering, struct steps *steps, const struct clause *clause,
                     struct place *place)
{
    for (const struct clause *let = clause; (let = next_carrying_clause(let));)
        add_start(lowering, steps, let, place);
    enter_loop(lowering, clause, add_step(lowering, steps, NODE_FOR, clause->value->at, place),
               place);
    const struct local *const outer = place->locals;
    size_t next = steps->carried_on;
    for (const struct clause *let = clause; (let = next_carrying_clause(let)); next++) {
        for (const struct local *local = place->locals; local != outer; local = local->outer)
            if (strcmp(local->name, let->name.text) == 0)
                proc_error(lowering->program, lowering->proc, let->name.at,
                           "this loop carries two values named '%s'", let->name.text);
        steps->carried.items[next]->loop = place->loop;
        add_local(lowering, place, let->name.text, steps->carried.items[next]);
    }
}

static void add_let(struct lowering *lowering, struct steps *steps, const struct clause *clause,
                    struct place *place)
{
    struct node *let =
        lowering_add_node(lowering, NODE_VIEW, clause->name.at, place, clause->start ? 2 : 1);
    let->name = clause->name.text;
    lowering_defer(lowering, clause->value, &let->operands[0], place);
    if (clause->start) {
        struct node *carry = add_step(lowering, steps, NODE_CARRY, clause->value->at, place);
        carry->operands[0] = let;
        carry->carried = steps->carried.items[steps->carried_on++];
        carry->index = carry->carried->index;
        carry->carried->carry = carry;
        let->operands[1] = carry->carried;
    }
    add_local(lowering, place, let->name, let);
}

static struct node *lower_comprehension(struct lowering *lowering, const struct expr *expr,
                                        struct place place)
{
    struct node *collect = lowering_add_node(lowering, NODE_COLLECT, expr->at, &place, 1);
    struct steps steps = {collect, .next = &collect->operands[0]};
    for (const struct clause *clause = expr->clauses; clause; clause = clause->next) {
        if (clause->kind == CLAUSE_FOR)
            add_loop(lowering, &steps, clause, &place);
        else if (clause->kind == CLAUSE_LET)
            add_let(lowering, &steps, clause, &place);
        else
            lowering_defer(
                lowering, clause->value,
                &add_step(lowering, &steps, NODE_FILTER, clause->value->at, &place)->operands[0],
                &place);
    }
    defer_operands(lowering, expr, add_step(lowering, &steps, NODE_YIELD, expr->at, &place),
                   &place);
    return collect;
}

static struct node *lower_expr(struct lowering *lowering, struct expr *expr,
                               const struct place *place)
{
    switch (expr->kind) {
    case EXPR_NAME:
        return lower_name(lowering, &expr->name, place);
    case EXPR_CALL:
        return lowering_output_of(lowering, lower_call(lowering, expr, place), 0, place);
    case EXPR_MEMBER:
        return lower_member(lowering, expr, place);
    case EXPR_OPERATOR:
        return defer_operands(
            lowering, expr,
            lowering_add_operator(lowering, expr->name.text, expr->at, place, expr->operands.count),
            place);
    case EXPR_IF:
        return defer_operands(lowering, expr,
                              lowering_add_node(lowering, NODE_IF, expr->at, place, 3), place);
    case EXPR_AND:
    case EXPR_OR:
        return lower_logic(lowering, expr, place);
    case EXPR_COMPREHENSION:
        return lower_comprehension(lowering, expr, *place);
    default:
        return lower_literal(lowering, expr, place);
    }
}

void lowering_run_jobs(struct lowering *lowering)
{
    while (lowering->pending.count > 0) {
        const struct pending_expr next = ARRAY_POP(&lowering->pending);
        next.expr->node = lower_expr(lowering, next.expr, &next.place);
        *next.slot = next.expr->node;
    }
}
