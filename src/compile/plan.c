#include "src/compile/plan.h"

#include "src/check/walk.h"
#include "src/compile/region.h"
#include "src/compile/survey.h"

/* Past this many, further sets of outputs share the open variant. */
enum { MAX_VARIANTS_OF_PROC = 64 };

struct planning {
    struct planner *planner;
    struct variant *variant;
    bool knotted; /* some call's output feeds one of its own arguments */
    struct pin_set strict;
};

static void enqueue(struct planner *planner, struct variant *variant)
{
    if (!variant->queued)
        ARRAY_PUSH(&planner->arena, &planner->queue, variant);
    variant->queued = true;
}

static struct pin_set all_outputs(const struct proc *proc)
{
    struct pin_set all = {0};
    for (size_t i = 0; i < proc->decl->outputs.count; i++)
        pin_set_add(&all, i);
    return all;
}

/* A new variant starts from the best case, and planning takes back what does not hold. */
static struct variant *add_variant(struct planner *planner, const struct proc *proc,
                                   const struct pin_set *outputs, bool open)
{
    struct variant *variant = ARENA_NEW(&planner->arena, struct variant);
    *variant = (struct variant){proc, *outputs, open, .next_of_proc = planner->by_proc[proc->id]};
    size_t output_count = 0;
    for (size_t i = 0; i < proc->decl->outputs.count; i++) {
        if (pin_set_has(outputs, i)) {
            pin_set_merge(&variant->passed, &proc->needs[i]);
            output_count++;
        }
    }
    if (!open)
        variant->strict = variant->passed;
    variant->unshared = !open && output_count == 1;
    planner->by_proc[proc->id] = variant;
    ARRAY_PUSH(&planner->arena, &planner->variants, variant);
    enqueue(planner, variant);
    return variant;
}

/* With NULL for `outputs`, the open variant. With `if_room`, may give NULL. */
static struct variant *callee_variant(struct planning *planning, const struct proc *proc,
                                      const struct pin_set *outputs, bool if_room)
{
    struct planner *planner = planning->planner;
    const struct pin_set wanted = outputs ? *outputs : all_outputs(proc);
    struct variant *variant = planner->by_proc[proc->id];
    size_t count = 0;
    for (; variant; variant = variant->next_of_proc, count++)
        if (variant->open == !outputs && pin_set_same(&variant->outputs, &wanted))
            break;
    if (!variant && if_room && count >= MAX_VARIANTS_OF_PROC)
        return NULL;
    if (!variant)
        variant = add_variant(planner, proc, &wanted, !outputs);
    if (variant->callers.count == 0 || ARRAY_LAST(&variant->callers) != planning->variant)
        ARRAY_PUSH(&planner->arena, &variant->callers, planning->variant);
    return variant;
}

static struct placement *add_use(struct variant *variant, struct node *wire, struct region *region,
                                 bool sure)
{
    struct placement *place = placement_of(variant, node_holder(wire));
    if (!node_holder(wire)->rank)
        return place;
    const struct node_use use = {region, sure, place->uses};
    place->uses = arena_copy(&variant->arena, &use, sizeof use);
    place->use_count++;
    return place;
}

static struct home home_of(const struct variant *variant, const struct node *node)
{
    return region_home(node, placement_of(variant, node)->uses);
}

/* Nodes are placed last to first, so each goes to the front of its region. */
static struct region *place_at(struct variant *variant, struct node *node, struct home home)
{
    struct placement *place = placement_of(variant, node);
    place->lazy = !home.sure || place->must_be_lazy;
    place->region = place->lazy ? region_new(variant, home.region) : home.region;
    if (place->lazy)
        place->region->lazy = node;
    place->next = place->region->first;
    place->region->first = node;
    return place->region;
}

static void use_arguments(struct variant *variant, struct node *call, struct region *region)
{
    const struct variant *callee = placement_of(variant, call)->variant;
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (pin_set_has(&callee->passed, i))
            add_use(variant, call->operands[i], region, pin_set_has(&callee->strict, i));
}

static void place_open_output(struct planning *planning, struct node *output)
{
    struct variant *variant = planning->variant;
    struct node *call = output->operands[0];
    struct region *region = place_at(variant, output, home_of(variant, output));
    add_use(variant, call, region, false);
    for (uint32_t i = 0; i < call->operand_count; i++) {
        if (!pin_set_has(&call->callee->needs[output->index], i))
            continue;
        /* In a knot, the call may start before an argument could have run in line. */
        struct placement *argument = add_use(variant, call->operands[i], region, false);
        argument->must_be_lazy = argument->must_be_lazy || planning->knotted;
    }
}

/* The region that surely needs all the call's outputs, or NULL if there is none. */
static struct region *shared_home(const struct variant *variant, const struct node *call)
{
    struct region *shared = NULL;
    const struct node *output = placement_of(variant, call)->first_output;
    for (; output; output = placement_of(variant, output)->next_output) {
        const struct home home = home_of(variant, output);
        if (!home.sure || (shared && shared != home.region))
            return NULL;
        shared = home.region;
    }
    return shared;
}

static bool has_one_output(const struct variant *variant, const struct node *call)
{
    return !placement_of(variant, placement_of(variant, call)->first_output)->next_output;
}

static void place_call(struct planning *planning, struct node *call)
{
    struct variant *variant = planning->variant;
    struct placement *place = placement_of(variant, call);
    struct pin_set outputs = {0};
    for (struct node *out = place->first_output; out; out = placement_of(variant, out)->next_output)
        pin_set_add(&outputs, out->index);

    if (has_one_output(variant, call)) {
        struct node *output = place->first_output;
        place->variant = callee_variant(planning, call->callee, &outputs, false);
        use_arguments(variant, call, place_at(variant, output, home_of(variant, output)));
        return;
    }
    struct region *shared = planning->knotted ? NULL : shared_home(variant, call);
    place->variant = shared ? callee_variant(planning, call->callee, &outputs, true) : NULL;
    for (struct node *out = place->first_output; out;
         out = placement_of(variant, out)->next_output) {
        if (place->variant)
            place_at(variant, out, (struct home){shared, true});
        else if (!planning->knotted)
            place_open_output(planning, out);
    }
    if (place->variant) {
        use_arguments(variant, call, place_at(variant, call, (struct home){shared, true}));
    } else {
        place->variant = callee_variant(planning, call->callee, NULL, false);
        place_at(variant, call, home_of(variant, call));
    }
}

static void place_input(struct planning *planning, struct node *input)
{
    struct variant *variant = planning->variant;
    const struct home home = home_of(variant, input);
    if (home.sure && home.region == variant->body && pin_set_has(&variant->strict, input->index))
        pin_set_add(&planning->strict, input->index);
    else
        place_at(variant, input, (struct home){variant->body, false});
}

static void place_with_operands(struct variant *variant, struct node *node)
{
    struct placement *place = placement_of(variant, node);
    struct region *region = place_at(variant, node, home_of(variant, node));
    const bool has_inner = node->kind == NODE_IF || node_is_step(node);
    for (uint32_t i = 0; i < node->operand_count; i++) {
        const bool suspended = node->kind == NODE_DETAIL ? node->measured && i == 1
                                                         : node->kind == NODE_DEFERRED && i == 0;
        if (has_inner && i > 0)
            place->inner[i - 1] = region_new(variant, region);
        add_use(variant, node->operands[i], has_inner && i > 0 ? place->inner[i - 1] : region,
                !suspended);
    }
    if (node->kind == NODE_FOR)
        place->inner[0]->loop = node;
    if (node->kind == NODE_IF) {
        place->inner[0]->other = place->inner[1];
        place->inner[1]->other = place->inner[0];
    }
}

static void place_node(struct planning *planning, struct node *node)
{
    switch (node->kind) {
    case NODE_ITEM:
    case NODE_INDEX:
    case NODE_CARRIED:
        break;
    case NODE_INPUT:
        if (!placement_of(planning->variant, node)->uses) /* passed only for a probe to read */
            add_use(planning->variant, node, planning->variant->body, false);
        place_input(planning, node);
        break;
    case NODE_CALL:
        place_call(planning, node);
        break;
    case NODE_OUTPUT:
        /* Otherwise it waits for its call, by when the uses of all the outputs are known. */
        if (planning->knotted && !has_one_output(planning->variant, node->operands[0]))
            place_open_output(planning, node);
        break;
    default:
        place_with_operands(planning->variant, node);
    }
}

static struct walk walk_outputs(struct arena *scratch, const struct variant *variant,
                                const struct pin_set *const *call_needs)
{
    struct walk walk = walk_start(scratch, variant->proc);
    walk.call_needs = call_needs;
    for (size_t i = 0; i < variant->proc->decl->outputs.count; i++)
        if (pin_set_has(&variant->outputs, i))
            walk_from(&walk, variant->proc->outputs[i]);
    for (size_t i = 0; i < variant->probed.count; i++)
        walk_from(&walk, variant->probed.items[i]);
    for (size_t i = 0; variant->proc->probed && i < variant->proc->decl->inputs.count; i++)
        walk_from(&walk, variant->proc->inputs[i]);
    return walk;
}

/* Puts each call before all its outputs, unless a knot makes that impossible. */
static void order_nodes(struct planning *planning)
{
    struct variant *variant = planning->variant;
    struct arena *scratch = &planning->planner->scratch;
    struct pin_set **needs = ARENA_ARRAY(scratch, struct pin_set *, variant->proc->nodes.count);
    variant->order = walk_outputs(scratch, variant, NULL).order;
    bool several = false;
    for (size_t i = 0; i < variant->order.count; i++) {
        struct node *output = variant->order.items[i];
        if (output->kind != NODE_OUTPUT)
            continue;
        const struct node *call = output->operands[0];
        struct placement *place = placement_of(variant, call);
        several = several || place->first_output;
        if (!place->first_output)
            needs[call->id] = ARENA_NEW(&variant->arena, struct pin_set);
        pin_set_merge(needs[call->id], &call->callee->needs[output->index]);
        place->needs = needs[call->id];
        placement_of(variant, output)->next_output = place->first_output;
        place->first_output = output;
    }
    if (!several)
        return;
    const struct walk by_call =
        walk_outputs(scratch, variant, (const struct pin_set *const *)needs);
    planning->knotted = by_call.found_loop;
    if (!planning->knotted)
        variant->order = by_call.order;
}

static void rank_nodes(struct proc *proc)
{
    proc->rank_count = 1;
    for (size_t i = 0; i < proc->nodes.count; i++) {
        struct node *node = proc->nodes.items[i];
        if (node->kind != NODE_VIEW && node->kind != NODE_CONSTANT)
            node->rank = proc->rank_count++;
    }
}

static void keep_ranked_order(struct variant *variant)
{
    node_list ranked = {ARENA_ARRAY(&variant->arena, struct node *, variant->proc->rank_count), 0,
                        variant->proc->rank_count};
    for (size_t i = 0; i < variant->order.count; i++)
        if (variant->order.items[i]->rank)
            ARRAY_PUSH(&variant->arena, &ranked, variant->order.items[i]);
    variant->order = ranked;
}

static void plan_variant(struct planner *planner, struct variant *variant)
{
    const struct proc *proc = variant->proc;
    struct planning planning = {.planner = planner, .variant = variant};
    arena_free(&variant->arena);
    memset(&variant->regions, 0, sizeof variant->regions);
    variant->places = ARENA_ARRAY(&variant->arena, struct placement, proc->rank_count);
    variant->body = region_new(variant, NULL);
    order_nodes(&planning);
    keep_ranked_order(variant);
    arena_free(&planner->scratch);
    for (size_t i = 0; i < proc->decl->outputs.count; i++)
        if (pin_set_has(&variant->outputs, i))
            add_use(variant, proc->outputs[i], variant->body, !variant->open);
    for (size_t i = 0; i < variant->probed.count; i++)
        add_use(variant, variant->probed.items[i], variant->body, false);
    for (size_t i = variant->order.count; i-- > 0;)
        place_node(&planning, variant->order.items[i]);
    survey_variant(variant);

    bool unshared = variant->unshared;
    for (size_t i = 0; i < proc->decl->outputs.count; i++)
        if (pin_set_has(&variant->outputs, i))
            unshared = unshared && wire_is_unshared(variant, proc->outputs[i]);
    if (unshared == variant->unshared && pin_set_same(&planning.strict, &variant->strict))
        return;
    variant->unshared = unshared;
    variant->strict = planning.strict;
    for (size_t i = 0; i < variant->callers.count; i++)
        enqueue(planner, variant->callers.items[i]);
}

static void mark_callers_of(struct planner *planner, const struct proc *probed)
{
    ARRAY(struct variant *) pending = {0};
    for (struct variant *own = planner->by_proc[probed->id]; own; own = own->next_of_proc)
        ARRAY_PUSH(&planner->arena, &pending, own);
    while (pending.count > 0) {
        struct variant *variant = ARRAY_POP(&pending);
        for (size_t i = 0; !variant->reaches_probe && i < variant->callers.count; i++)
            ARRAY_PUSH(&planner->arena, &pending, variant->callers.items[i]);
        variant->reaches_probe = true;
    }
}

void planner_run(struct planner *planner, const struct program *program, const struct proc *launch,
                 const struct proc *probed, node_list nodes)
{
    for (size_t i = 0; i < program->procs.count; i++)
        rank_nodes(program->procs.items[i]);
    planner->by_proc = ARENA_ARRAY(&planner->arena, struct variant *, program->procs.count);
    const struct pin_set outputs = all_outputs(launch);
    add_variant(planner, launch, &outputs, false);
    if (probed)
        add_variant(planner, probed, &(struct pin_set){0}, true)->probed = nodes;
    for (size_t next = 0; next < planner->queue.count; next++) {
        struct variant *variant = planner->queue.items[next];
        variant->queued = false;
        if (variant->proc->broken) {
            planner->broken = variant->proc;
            return;
        }
        plan_variant(planner, variant);
    }
    if (probed)
        mark_callers_of(planner, probed);
}

void planner_free(struct planner *planner)
{
    for (size_t i = 0; i < planner->variants.count; i++)
        arena_free(&planner->variants.items[i]->arena);
    arena_free(&planner->scratch);
    arena_free(&planner->arena);
}
