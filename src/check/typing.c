#include "src/check/typing.h"

#include "src/check/fold.h"
#include "src/check/overload.h"
#include "src/check/walk.h"
#include "src/ops/convert.h"
#include "src/ops/object.h"

enum { MAX_LOOPS_REPORTED = 20, MAX_LOOP_NAMES = 30 };

struct typing {
    struct program *program;
    struct proc *proc;
    int loops;
};

static void report_loop(void *context, const struct walk *walk, size_t first)
{
    struct typing *typing = context;
    if (++typing->loops > MAX_LOOPS_REPORTED)
        return;
    const struct node *start = NULL;
    const char *names = "";
    size_t count = 0;
    for (size_t i = first; i < walk->path.count; i++) {
        const struct node *node = walk->path.items[i].node;
        if (node->kind == NODE_INVALID)
            return; /* an unknown call, whose outputs may not need this argument */
        if (!node->name || ++count > MAX_LOOP_NAMES + 1)
            continue;
        start = start ? start : node;
        names = arena_format(&typing->program->scratch, "%s%s -> ", names,
                             count > MAX_LOOP_NAMES ? "..." : node->name);
    }
    /* Only names lead back up a graph, so a loop has one. */
    if (start)
        proc_error(typing->program, typing->proc, start->at,
                   "'%s' depends on itself, through the loop %s%s", start->name, names,
                   start->name);
}

static struct node *add_node(struct typing *typing, enum node_kind kind, const struct node *beside,
                             size_t operand_count)
{
    struct node *node =
        node_new(&typing->program->arena, typing->proc, kind, beside->at, operand_count);
    node->loop = beside->loop;
    return node;
}

/* Puts a conversion on a wire whose type fits. */
static void convert(struct typing *typing, struct node **wire, struct type to)
{
    struct node *value = *wire;
    if (type_same(value->type, to) || value->type.base == TYPE_INVALID || to.base == TYPE_INVALID)
        return;
    struct node *conversion = add_node(typing, NODE_OPERATOR, value, 1);
    conversion->operands[0] = value;
    conversion->type = to;
    conversion->op = conversion_op(value->type, to);
    fold_operator(typing->program, conversion);
    *wire = conversion;
}

static void require(struct typing *typing, struct node **wire, struct type to, const char *what)
{
    if (type_fits((*wire)->type, to))
        convert(typing, wire, to);
    else
        report_misfit(typing->program, typing->proc, *wire, to, what);
}

/* A view that has no type of its own takes its operand's. */
static void type_view(struct node *view)
{
    struct node *operand = view->operands[0];
    if (view->type.base == TYPE_INVALID || operand->type.base == TYPE_INVALID)
        view->type = operand->type;
    if (view->name && node_is_of_scene(operand))
        operand->site->row = view->name;
    view->viewed = node_holder(operand);
    view->viewed_at = node_offset(operand) + view->index;
}

/* A detail holds its frame, `if is fine(feature) then fine else coarse`, and the feature. */
static void expand_detail(struct typing *typing, struct node *detail)
{
    struct node *test = add_node(typing, NODE_OPERATOR, detail, 1);
    test->operands[0] = detail->operands[1];
    test->op = op_find("is fine").ops;
    test->type = type_of(TYPE_BOOL);

    struct node *choice = add_node(typing, NODE_IF, detail, 3);
    choice->operands[0] = test;
    choice->operands[1] = detail->operands[3];
    choice->operands[2] = detail->operands[2];
    choice->type = detail->type;
    detail->kind = NODE_DETAIL;
    detail->operands[2] = detail->operands[1];
    detail->operands[1] = choice;
    detail->operand_count = 3;
}

static void set_type(struct typing *typing, struct node *node, struct type type)
{
    if (type.depth < TYPE_MAX_DEPTH)
        node->type = type;
    else
        proc_error(typing->program, typing->proc, node->at, "lists are nested too deep");
}

/* What it makes is named after the row that it is in, unless it turns out to have a `let`. */
static struct scene_site *site_of(struct typing *typing, const struct node *node)
{
    const struct proc_decl *decl = typing->proc->decl;
    struct scene_site *site = ARENA_NEW(&typing->program->arena, struct scene_site);
    *site = (struct scene_site){node->at, .row = node->op->name};
    size_t low = 0;
    for (size_t high = decl->rows.count; low + 1 < high;) {
        const size_t middle = (low + high) / 2;
        *(decl->rows.items[middle].at.begin <= node->at.begin ? &low : &high) = middle;
    }
    if (low < decl->rows.count && decl->rows.items[low].names.count > 0)
        site->row = decl->rows.items[low].names.items[0].text;
    return site;
}

static void type_operator(struct typing *typing, struct node *node)
{
    bool sound = true;
    for (uint32_t i = 0; i < node->operand_count; i++)
        sound = sound && node->operands[i]->type.base != TYPE_INVALID;
    const struct overload overload =
        sound ? overload_choose(typing->program, typing->proc, node) : (struct overload){0};
    if (!overload.op)
        return;
    for (uint32_t i = 0; i < node->operand_count; i++)
        convert(typing, &node->operands[i], overload_pin(&overload, i));
    node->op = overload.op;
    node->extra = overload.choices;
    if (node->op->flags & OP_OF_SCENE)
        node->site = site_of(typing, node);
    set_type(typing, node, overload.output);
    if (node->op->flags & OP_VIEW) {
        node->kind = NODE_VIEW;
        node->index = node->op->view_at;
        type_view(node);
    } else if (node->op->flags & OP_DETAIL) {
        expand_detail(typing, node);
    } else if (node->type.base != TYPE_INVALID) {
        fold_operator(typing->program, node);
    }
}

static void type_output(struct node *node)
{
    const struct proc *callee = node->operands[0]->callee;
    node->type = callee->decl->outputs.items[node->index].type;
    const void *constant = callee->role == PROC_DEFAULT && callee->typed && !callee->broken
                               ? node_constant(callee->outputs[0])
                               : NULL;
    if (constant) {
        node->kind = NODE_CONSTANT;
        node->operand_count = 0;
        node->constant = constant;
    }
}

static void type_if(struct typing *typing, struct node *node)
{
    const bool is_logic = type_is(node->type, TYPE_BOOL);
    const char *what = is_logic ? "each side of 'and' and 'or'" : "a condition";
    const struct type first = node->operands[1]->type;
    const struct type second = node->operands[2]->type;
    require(typing, &node->operands[0], type_of(TYPE_BOOL), what);
    if (!is_logic && !type_common(first, second, &node->type)) {
        proc_error(typing->program, typing->proc, node->at,
                   "one branch of this 'if' is %s and the other is %s", type_phrase(first).text,
                   type_phrase(second).text);
        node->type = type_of(TYPE_INVALID);
    }
    require(typing, &node->operands[1], node->type, what);
    require(typing, &node->operands[2], node->type, what);
}

/* The type of the items that a loop over this gives. */
static struct type looped_item(struct type list)
{
    if (list.depth > 0)
        return type_item(list);
    return list.base == TYPE_ANY || list.base == TYPE_NEVER ? list : type_of(TYPE_INVALID);
}

static void type_for(struct typing *typing, struct node *node)
{
    const struct type list = node->operands[0]->type;
    if (looped_item(list).base != TYPE_INVALID)
        convert(typing, &node->operands[0], type_list_of(looped_item(list)));
    else if (list.base != TYPE_INVALID)
        proc_error(typing->program, typing->proc, node->at, "'for' takes a list, but this is %s%s",
                   type_phrase(list).text, list.base == TYPE_INT ? "; count with range(n)" : "");
}

/* The start settles the type, since the rest of the loop is typed by it. */
static void type_carried_on(struct typing *typing, struct node *let)
{
    const struct type start = let->operands[1]->type;
    const struct type next = let->operands[0]->type;
    struct type both;
    if (type_fits(next, start) && start.base != TYPE_NEVER) {
        convert(typing, &let->operands[0], start);
        return;
    }
    if (start.base == TYPE_INVALID || type_same(start, next))
        return;
    const char *advice = !type_common(start, next, &both) ? ""
                         : type_is(start, TYPE_INT) && type_is(next, TYPE_FLOAT)
                             ? "; start with a Float, such as 0.0"
                         : start.base == TYPE_NEVER
                             ? "; start with an item in it, or from an input of that type"
                             : "; start with one of that type";
    proc_error(typing->program, typing->proc, let->operands[1]->operands[0]->at,
               "'%s' starts as %s and goes on as %s%s", let->name, type_phrase(start).text,
               type_phrase(next).text, advice);
}

static void type_node(struct typing *typing, struct node *node)
{
    switch (node->kind) {
    case NODE_VIEW:
        if (node->operand_count == 2)
            type_carried_on(typing, node);
        type_view(node);
        break;
    case NODE_OPERATOR:
        type_operator(typing, node);
        break;
    case NODE_OUTPUT:
        type_output(node);
        break;
    case NODE_IF:
        type_if(typing, node);
        break;
    case NODE_FOR:
        type_for(typing, node);
        break;
    case NODE_FILTER:
        require(typing, &node->operands[0], type_of(TYPE_BOOL), "a filter");
        break;
    case NODE_YIELD:
        if (node->operands[0]->type.base != TYPE_INVALID)
            set_type(typing, node->collect, type_list_of(node->operands[0]->type));
        break;
    case NODE_ITEM:
        node->type = looped_item(node->operands[0]->type);
        break;
    case NODE_CARRIED:
        node->type = node->operands[0]->type;
        break;
    case NODE_INDEX:
        node->type = type_of(TYPE_INT);
        break;
    default:
        break;
    }
}

/* An argument may depend on the call's own outputs, so this waits until every node is typed. */
static void type_arguments(struct typing *typing, struct node *call)
{
    const struct proc_decl *decl = call->callee->decl;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const struct pin_decl *input = &decl->inputs.items[i];
        if (type_fits(call->operands[i]->type, input->type))
            convert(typing, &call->operands[i], input->type);
        else if (call->callee->role != PROC_DEFAULT)
            report_misfit(typing->program, typing->proc, call->operands[i], input->type,
                          arena_format(&typing->program->scratch, "input '%s' of '%s'",
                                       input->name.text, decl->name.text));
    }
}

static void type_pins(struct typing *typing)
{
    struct proc *proc = typing->proc;
    for (size_t i = 0; i < proc->decl->outputs.count; i++) {
        const struct pin_decl *output = &proc->decl->outputs.items[i];
        require(typing, &proc->outputs[i], output->type,
                arena_format(&typing->program->scratch, "%s '%s'",
                             proc->role == PROC_DEFAULT ? "input" : "output", output->name.text));
    }
    for (size_t i = 0; i < 2 * proc->decl->inputs.count; i++) {
        const struct type type = proc->decl->inputs.items[i / 2].type;
        /* A range of numbers applies to each number of a Vector or a list. */
        if (proc->ranges[i] && !type_fits(proc->ranges[i]->type, type_of(TYPE_FLOAT)))
            require(typing, &proc->ranges[i], type, "this range");
    }
}

void type_proc(struct program *program, struct proc *proc)
{
    struct typing typing = {program, proc, 0};
    struct walk walk = walk_start(&program->scratch, proc);
    walk.on_loop = report_loop;
    walk.context = &typing;
    for (size_t i = 0; i < proc->nodes.count; i++) {
        struct node *node = proc->nodes.items[i];
        if (node->kind == NODE_VIEW)
            node->viewed = node; /* until it is typed, which in a loop comes too late */
        walk_from(&walk, node);
    }
    for (size_t i = 0; i < walk.order.count; i++)
        type_node(&typing, walk.order.items[i]);
    for (size_t i = 0; i < walk.order.count; i++)
        if (walk.order.items[i]->kind == NODE_CALL)
            type_arguments(&typing, walk.order.items[i]);
    type_pins(&typing);
    proc->typed = true;
    arena_free(&program->scratch);
}
