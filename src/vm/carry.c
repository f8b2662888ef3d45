#include "src/vm/carry.h"

enum { BYTES_FOR_A_UNIT_OF_FUEL = 64 };

static void hold_copy(struct machine *machine, const struct carrying *carrying)
{
    const struct call_frame *frame = machine_frame(machine);
    const struct block **next = frame_slot(frame, carrying->next);
    const struct block *original = *next;
    if (original == value_block(frame_slot(frame, carrying->slot)))
        return;
    struct heap *heap = &machine->call.heap;
    struct scope *scope = frame_slot(frame, carrying->scope);
    const size_t bytes = original->count * carrying->item_bytes;
    struct block *copy = type_is(carrying->node->type, TYPE_STRING)
                             ? block_new_string(heap, scope, original->count)
                             : block_new(heap, scope, original->count, carrying->item_bytes);
    memcpy(copy->items, original->items, bytes);
    machine->call.fuel -= (int64_t)(bytes / BYTES_FOR_A_UNIT_OF_FUEL);
    *next = copy;
}

void carry_on(struct machine *machine, const struct loop_plan *loop)
{
    const struct call_frame *frame = machine_frame(machine);
    const struct loop_state *state = frame_slot(frame, loop->state);
    const bool is_last = state->index + 1 >= state->end;
    const struct carrying *const end = loop->carried.items + loop->carried.count;
    /* All are copied before any is freed, since one may go on as what another was. */
    for (const struct carrying *each = loop->carried.items; each < end && !is_last; each++)
        if (each->scope)
            hold_copy(machine, each);
    for (const struct carrying *each = loop->carried.items; each < end; each++) {
        value_copy(frame_slot(frame, each->slot), frame_slot(frame, each->next), each->bytes);
        if (!each->scope)
            continue;
        struct scope *scope = frame_slot(frame, each->scope);
        struct scope held = {0};
        scope_release(&machine->call.heap, scope,
                      is_last ? NULL : value_block(frame_slot(frame, each->slot)), &held);
        scope_merge(scope, &held);
    }
}
