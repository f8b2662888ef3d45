#include "src/check/lower.h"

#include "src/check/lower_expression.h"

static const struct place top_level = {0};

/* Gives each name an item of `list`, or with NULL, of the row's value. */
static void unpack_list(struct lowering *lowering, const struct row *row, struct node **named,
                        struct node *list)
{
    struct node *checked =
        lowering_add_operator(lowering, "names =", row->value->at, &top_level, 2);
    checked->operands[0] = list;
    checked->operands[1] =
        lowering_add_integer(lowering, TYPE_INT, (int64_t)row->names.count, row->at, &top_level);
    if (!list)
        lowering_defer(lowering, row->value, &checked->operands[0], &top_level);
    for (size_t i = 0; i < row->names.count; i++) {
        struct node *item = lowering_add_operator(lowering, "[]", row->at, &top_level, 2);
        item->operands[0] = checked;
        item->operands[1] =
            lowering_add_integer(lowering, TYPE_INT, (int64_t)i, row->at, &top_level);
        named[i]->operands[0] = item;
    }
}

static void lower_row(struct lowering *lowering, const struct row *row, struct node **named)
{
    if (row->value && row->names.count == 1) {
        lowering_defer(lowering, row->value, &named[0]->operands[0], &top_level);
        return;
    }
    if (row->value && row->value->kind != EXPR_CALL) {
        unpack_list(lowering, row, named, NULL);
        return;
    }
    struct node *call = row->value
                            ? lower_call(lowering, row->value, &top_level)
                            : lowering_add_node(lowering, NODE_INVALID, row->at, &top_level, 0);
    const struct proc_decl *pins = pins_of_call(call);
    if (pins && pins->outputs.count == 1) {
        unpack_list(lowering, row, named, lowering_output_of(lowering, call, 0, &top_level));
        return;
    }
    if (pins && pins->outputs.count != row->names.count) {
        proc_error(lowering->program, lowering->proc, row->at,
                   "this row has %zu names, but '%s' has %zu outputs; '_' skips one",
                   row->names.count, row->value->name.text, pins->outputs.count);
        call = lowering_add_node(lowering, NODE_INVALID, row->at, &top_level, 0);
    }
    for (size_t i = 0; i < row->names.count; i++)
        named[i]->operands[0] = lowering_output_of(lowering, call, i, &top_level);
}

static void bind(struct lowering *lowering, const struct name *name, struct node *node)
{
    if (strcmp(name->text, "_") == 0)
        return;
    node->name = name->text;
    const struct node *first = map_get(&lowering->names, name->text);
    if (!first)
        map_put(&lowering->program->scratch, &lowering->names, name->text, node);
    else if (first->kind == NODE_INPUT)
        proc_error(lowering->program, lowering->proc, name->at, "'%s' is already an input",
                   name->text);
    else
        proc_error(lowering->program, lowering->proc, name->at,
                   "'%s' is bound twice: an earlier row has this name", name->text);
}

static void lower_inputs(struct lowering *lowering)
{
    struct proc *proc = lowering->proc;
    for (size_t i = 0; i < proc->decl->inputs.count; i++) {
        const struct pin_decl *pin = &proc->decl->inputs.items[i];
        proc->inputs[i] = lowering_add_node(lowering, NODE_INPUT, pin->name.at, &top_level, 0);
        proc->inputs[i]->index = (uint32_t)i;
        proc->inputs[i]->type = pin->type;
        bind(lowering, &pin->name, proc->inputs[i]);
        if (pin->low && proc->role == PROC_WRITTEN) {
            lowering_defer(lowering, pin->low, &proc->ranges[2 * i], &top_level);
            lowering_defer(lowering, pin->high, &proc->ranges[2 * i + 1], &top_level);
            lowering_run_jobs(lowering);
        }
    }
}

static void lower_rows(struct lowering *lowering)
{
    struct proc *proc = lowering->proc;
    node_list named = {0};
    for (size_t r = 0; r < proc->decl->rows.count; r++) {
        const struct row *row = &proc->decl->rows.items[r];
        for (size_t i = 0; i < row->names.count; i++) {
            struct node *node =
                lowering_add_node(lowering, NODE_VIEW, row->names.items[i].at, &top_level, 1);
            ARRAY_PUSH(&lowering->program->arena, &named, node);
            bind(lowering, &row->names.items[i], node);
        }
    }
    proc->rows = named.items;
    for (size_t r = 0, first = 0; r < proc->decl->rows.count; r++) {
        const struct row *row = &proc->decl->rows.items[r];
        if (row->names.count > 0)
            lower_row(lowering, row, &proc->rows[first]);
        lowering_run_jobs(lowering);
        first += row->names.count;
    }
}

static struct node *lower_output(struct lowering *lowering, const struct pin_decl *output)
{
    const struct proc_decl *decl = lowering->proc->decl;
    if (&decl->outputs.items[pin_named(&decl->outputs, output->name.text)] != output)
        proc_error(lowering->program, lowering->proc, output->name.at,
                   "there is already an output '%s'", output->name.text);
    struct node *row = map_get(&lowering->names, output->row.text);
    if (row)
        return row;
    struct suggestion suggestion = {.typed = output->row.text};
    if (!decl->broken)
        proc_error(lowering->program, lowering->proc, output->row.at,
                   "there is no row '%s' for output '%s'%s", output->row.text, output->name.text,
                   lowering_advise_on_name(lowering, output->row.text, &top_level, &suggestion));
    return lowering_add_node(lowering, NODE_INVALID, output->at, &top_level, 0);
}

void lower_proc(struct program *program, struct proc *proc)
{
    struct lowering lowering = {.program = program, .proc = proc};
    const pin_decls *outputs = &proc->decl->outputs;
    lower_inputs(&lowering);
    if (proc->role == PROC_DEFAULT) {
        lowering_defer(&lowering, outputs->items[0].fallback, &proc->outputs[0], &top_level);
        lowering_run_jobs(&lowering);
    } else {
        lower_rows(&lowering);
        for (size_t i = 0; i < outputs->count; i++)
            proc->outputs[i] = lower_output(&lowering, &outputs->items[i]);
    }
    arena_free(&program->scratch);
}

void lower_launch(struct program *program, struct proc *launch, struct proc *root,
                  struct expr *const *arguments)
{
    struct lowering lowering = {.program = program, .proc = launch};
    const struct callee callee = {root->decl->name.text, root->decl, .proc = root};
    struct node *call = lowering_add_call(&lowering, root, root->decl->name.at, &top_level);
    lowering_connect_arguments(&lowering, call, &callee, arguments, &top_level);
    lowering_run_jobs(&lowering);
    for (size_t i = 0; i < launch->decl->outputs.count; i++) {
        const size_t output =
            pin_named(&root->decl->outputs, launch->decl->outputs.items[i].name.text);
        launch->outputs[i] = lowering_output_of(&lowering, call, output, &top_level);
    }
    arena_free(&program->scratch);
}
