#include "src/vm/frame_values.h"

#include "src/ops/print.h"

enum { MOST_VALUES = 6, LONGEST_VALUE = 48 };

static bool is_root_of(const struct machine *machine, const struct call_frame *frame)
{
    for (size_t i = 0; i < machine->roots.count; i++)
        if (machine->roots.items[i] == frame)
            return true;
    return false;
}

/* The frame itself if a call made it, or else the one that it is a copy of. NULL if that has gone.
 */
static const struct call_frame *source_of(const struct machine *machine,
                                          const struct call_frame *frame)
{
    while (machine && !is_root_of(machine, frame))
        machine = machine->parent;
    if (!machine)
        return frame;
    const struct call_frame *original = machine->forked_from;
    while (original && original->depth > frame->depth)
        original = original->caller;
    return original && original->tape == frame->tape ? original : NULL;
}

const struct loop_state *frame_loop_state(const struct machine *machine,
                                          const struct call_frame *frame, const struct node *loop)
{
    const struct tape *tape = frame->tape;
    const struct loop_plan *plan = NULL;
    for (size_t i = 0; i < tape->forks.count; i++)
        if (tape->forks.items[i]->loop && tape->code[tape->forks.items[i]->end].node == loop)
            plan = tape->forks.items[i]->loop;
    while (plan && frame) {
        const struct loop_state *state = frame_slot(frame, plan->state);
        const struct call_frame *source = source_of(machine, frame);
        if (state->list)
            return state->index >= 0 && (size_t)state->index < state->list->count ? state : NULL;
        frame = source == frame ? NULL : source;
    }
    return NULL;
}

static bool is_short(struct type type)
{
    return type.depth == 0 && ((type.base >= TYPE_INT && type.base <= TYPE_VECTOR) ||
                               type.base == TYPE_AXIS || type.base == TYPE_LENGTH);
}

static void add_name(struct text *out, size_t *count, struct span name)
{
    text_format(out, "%s%.*s = ", (*count)++ ? ", " : ", with ",
                (int)MIN(span_length(name), LONGEST_VALUE), span_text(name));
}

static void add_value(struct text *out, struct type type, const void *value)
{
    const size_t start = out->length;
    if (value_print(out, type, value, PRINT_BRIEF, start + LONGEST_VALUE))
        return;
    text_set_length(out, start);
    text_add(out, "...");
}

static void add_turn(struct text *out, size_t *count, const struct node *loop,
                     const struct loop_state *state)
{
    const struct type type = type_item(loop->operands[0]->type);
    add_name(out, count, loop->bound[0]->at);
    if (is_short(type))
        add_value(out, type, state->list->items + (size_t)state->index * type_bytes(type));
    else
        text_format(out, "item %lld", (long long)state->index);
}

/* Where the frame is: at the machine's instruction, or at the call that leads there. */
static const struct node *node_in(const struct machine *machine, const struct call_frame *frame)
{
    const struct node *node = machine->at->node;
    for (const struct call_frame *inner = machine_frame(machine); inner != frame;
         inner = inner->caller)
        node = inner->site;
    return node;
}

void frame_add_values(struct text *out, const struct machine *machine,
                      const struct call_frame *frame)
{
    size_t count = 0;
    const struct node *node = node_in(machine, frame);
    for (const struct node *loop = node ? node->loop : NULL; loop && count < MOST_VALUES;
         loop = loop->loop) {
        const struct loop_state *state = frame_loop_state(machine, frame, loop);
        if (state)
            add_turn(out, &count, loop, state);
    }
    while (frame && source_of(machine, frame) != frame)
        frame = source_of(machine, frame);
    if (!frame || frame->depth <= 1) /* the root's are the user's own */
        return;
    const pin_decls *pins = &frame->tape->proc->decl->inputs;
    for (size_t i = 0; i < pins->count && count < MOST_VALUES; i++) {
        const struct tape_value *input = frame->tape->inputs[i];
        if (!input || input->flag || !is_short(input->node->type))
            continue;
        add_name(out, &count, pins->items[i].name.at);
        add_value(out, input->node->type, frame_slot(frame, input->slot));
    }
}
