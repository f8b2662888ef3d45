#include "src/vm/closure.h"

#include "src/base/memory.h"
#include "src/ops/convert.h"
#include "src/vm/endless.h"

#include <assert.h>

/* A closure is a sequence of records, each followed by its bytes: a frame's head, the values and
 * links of that frame, then the same for its caller. */
struct record {
    const struct tape_value *value; /* NULL for a frame's head */
    const struct reference *link;   /* for an input that is to come from the next frame */
};

struct capture {
    struct worker *worker;
    const struct call_frame *frame;
    bool makes_scene;
    bool for_later; /* it will outlive the frames, and must not be refused */
    /* In the first frame, the values that these instructions define are not there yet. */
    int64_t pending_begin;
    int64_t pending_end;
    const struct call_frame *above;
    int64_t cost;
    struct hasher key; /* of the code and the values, if it is for later */
    bool is_tied;
    bool has_models;
};

static void add_record(const struct capture *capture, struct record record, const void *bytes,
                       size_t count)
{
    text_append(&capture->worker->closure, (const char *)&record, sizeof record);
    text_append(&capture->worker->closure, bytes, count);
}

static bool is_marked(const struct capture *capture, const struct tape_value *value)
{
    return capture->worker->marks[value->number] == capture->worker->mark;
}

static void mark(const struct capture *capture, const struct tape_value *value)
{
    capture->worker->marks[value->number] = capture->worker->mark;
}

static void save(struct capture *capture, const struct tape_value *value)
{
    const char *bytes = frame_slot(capture->frame, value->slot);
    add_record(capture, (struct record){value, NULL}, bytes, value->bytes);
    if (!capture->for_later)
        return;
    node_keep(value->node, bytes);
    const struct type type = value->node->type;
    capture->is_tied |=
        !type_is_plain(type) || type_may_hold_geometry(type) || type_is_of_scene(type);
    capture->has_models |= type_may_hold_model(type) || node_bytes(value->node) != type_bytes(type);
    hasher_add_hash(&capture->key, value->node->hash); /* which settles its size */
    hasher_add_words(&capture->key, bytes, value->bytes);
}

static void follow_link(struct capture *capture, const struct tape_value *input)
{
    const struct link *link = frame_slot(capture->frame, input->link);
    capture->above = link->frame;
    /* Its frame will not learn whether a fork has needed the input. */
    if (!capture->for_later)
        ((struct call_frame *)capture->frame)->started = NEVER_KEPT;
    if (capture->for_later) {
        hasher_add_word(&capture->key, link->from->operand - link->from->value->slot);
        hasher_add_hash(&capture->key, input->node->hash);
        hasher_add_hash(&capture->key, link->from->value->node->hash);
    }
    add_record(capture, (struct record){input, link->from}, NULL, 0);
    ARRAY_PUSH(NULL, &capture->worker->wanted_above, link->from->value);
}

static bool may_hold_objects(struct type type)
{
    return type_is_of_scene(type) || type.base == TYPE_ANY;
}

/* A lazy row may be computed on both sides of a fork, which would make two objects of one. */
static bool may_be_made_twice(const struct capture *capture, const struct tape_value *value)
{
    const struct node *node = value->node;
    if (!capture->makes_scene || (value->loop && is_marked(capture, value->loop)))
        return false;
    return node->kind == NODE_CALL || may_hold_objects(node->type);
}

/* False if the value cannot be had. */
static bool take(struct capture *capture, const struct tape_value *value)
{
    if (is_marked(capture, value))
        return true;
    mark(capture, value);
    if (!value->flag) {
        save(capture, value);
        return value->defined_at < capture->pending_begin ||
               value->defined_at >= capture->pending_end;
    }
    /* The flags of a loop inside the closure tell of some other turn. */
    const bool inside = value->loop && is_marked(capture, value->loop);
    const enum flag_state state = inside ? FLAG_WAITING : *frame_flag(capture->frame, value->flag);
    /* An open call's frame goes on changing, so the closure has to make its own. */
    if (state == FLAG_READY && value->node->kind != NODE_CALL)
        save(capture, value);
    else if (!capture->for_later && (state != FLAG_WAITING || may_be_made_twice(capture, value)))
        return false;
    else if (value->node->kind == NODE_INPUT)
        follow_link(capture, value);
    else
        ARRAY_PUSH(NULL, &capture->worker->wanted, value);
    return true;
}

static bool take_reads(struct capture *capture, struct trace_range range)
{
    const struct trace_entry *trace = capture->frame->tape->trace;
    capture->cost += range.end - range.begin;
    for (uint32_t i = range.begin; i < range.end; i++) {
        if (trace[i].defines)
            mark(capture, trace[i].value);
        else if (!take(capture, trace[i].value))
            return false;
    }
    return true;
}

static void enter_frame(struct capture *capture, const struct call_frame *frame)
{
    struct worker *worker = capture->worker;
    if (!worker->marks)
        worker->marks = memory_zeroed(worker->mark_count, sizeof *worker->marks);
    worker->mark++;
    worker->wanted.count = 0;
    capture->frame = frame;
    capture->above = NULL;

    struct call_frame head = *frame;
    head.forks = NULL;
    if (capture->for_later)
        head.caller = NULL;
    add_record(capture, (struct record){0}, &head, sizeof head);
}

static void begin_capture(struct capture *capture, const struct call_frame *frame)
{
    text_set_length(&capture->worker->closure, 0);
    capture->worker->wanted_above.count = 0;
    enter_frame(capture, frame);
}

/* Takes what the values taken so far still need, in this frame and those above. */
static bool finish_capture(struct capture *capture)
{
    struct worker *worker = capture->worker;
    for (;;) {
        while (worker->wanted.count > 0)
            if (!take_reads(capture, ARRAY_POP(&worker->wanted)->trace))
                return false;
        if (!capture->above)
            return true;
        enter_frame(capture, capture->above);
        capture->pending_end = capture->pending_begin;
        /* Taking these may ask for more from further up, which gathers behind them. */
        const size_t count = worker->wanted_above.count;
        for (size_t i = 0; i < count; i++)
            if (!take(capture, worker->wanted_above.items[i]))
                return false;
        worker->wanted_above.count -= count;
        memmove(worker->wanted_above.items, worker->wanted_above.items + count,
                worker->wanted_above.count * sizeof(const struct tape_value *));
    }
}

bool closure_for_fork(const struct machine *machine, const struct call_frame *frame, uint32_t at,
                      const struct fork_point *point, int64_t *cost)
{
    struct capture capture = {machine->worker, .makes_scene = machine->state->tapes->makes_scene,
                              .pending_begin = at, .pending_end = point->begin};
    begin_capture(&capture, frame);
    const bool taken = take_reads(&capture, point->trace) && finish_capture(&capture);
    *cost += capture.cost;
    return taken;
}

static struct suspension *keep_capture(struct capture *capture, struct geometry *geometry)
{
    struct worker *worker = capture->worker;
    assert(capture->for_later);
    finish_capture(capture);
    struct suspension *suspension =
        arena_push(&geometry->parts, sizeof *suspension + worker->closure.length);
    *suspension = (struct suspension){.bytes = worker->closure.length};
    memcpy(suspension->closure, worker->closure.bytes, worker->closure.length);
    return suspension;
}

struct detail closure_suspend(struct machine *machine, const struct instruction *at)
{
    struct capture capture = {machine->worker, .for_later = true, .key = hasher_start()};
    begin_capture(&capture, machine_frame(machine));
    take_reads(&capture, at->remote->value->trace);
    struct suspension *suspension = keep_capture(&capture, machine->call.geometry);
    suspension->detail = at->node;
    suspension->branch = at->remote->value;
    suspension->tapes = machine->state->tapes;
    if (capture.has_models)
        suspension->models_of =
            machine->reuse.has_foreign_models ? UINT64_MAX : machine->state->serial;
    machine->call.fuel -= capture.cost;
    hasher_add_hash(&capture.key, at->remote->value->node->hash);
    /* Addresses come again once a synthesis is freed. */
    hasher_add_word(&capture.key, capture.is_tied ? machine->state->serial : 0);
    return (struct detail){suspension, .key = hasher_finish(&capture.key),
                           .is_tied = capture.is_tied};
}

struct suspension *closure_of_inputs(struct machine *machine, const struct call_frame *frame)
{
    struct capture capture = {machine->worker, .for_later = true, .key = hasher_start()};
    begin_capture(&capture, frame);
    for (size_t i = 0; i < frame->tape->proc->decl->inputs.count; i++)
        if (frame->tape->inputs[i])
            take(&capture, frame->tape->inputs[i]);
    return keep_capture(&capture, machine->call.geometry);
}

/* Of what follows a record. */
static size_t record_bytes(const struct record *record)
{
    if (!record->value)
        return sizeof(struct call_frame);
    return record->link ? 0 : record->value->bytes;
}

static void add_objects(struct arena *arena, struct type type, const void *value,
                        object_list *objects)
{
    value = value_unboxed(&type, value);
    if (type.base != TYPE_OBJECT && type.base != TYPE_ANY)
        return;
    if (type.depth == 0) {
        const struct object *object = *(const struct object *const *)value;
        if (object)
            ARRAY_PUSH(arena, objects, object);
        return;
    }
    const struct block *list = value_block(value);
    for (size_t i = 0; i < list->count; i++)
        add_objects(arena, type_item(type), list->items + i * type_bytes(type_item(type)), objects);
}

void closure_add_objects(struct arena *arena, const struct suspension *suspension,
                         object_list *objects)
{
    for (const char *at = suspension->closure; at < suspension->closure + suspension->bytes;) {
        const struct record *record = (const struct record *)at;
        const char *bytes = at + sizeof *record;
        at = bytes + record_bytes(record);
        if (record->value && at > bytes)
            add_objects(arena, record->value->node->type, bytes, objects);
    }
}

bool suspensions_are_alike(const struct suspension *first, const struct suspension *second)
{
    if (first->branch != second->branch || first->bytes != second->bytes)
        return false;
    for (size_t at = 0; at < first->bytes;) {
        const struct record *a = (const struct record *)(first->closure + at);
        const struct record *b = (const struct record *)(second->closure + at);
        if (a->value != b->value || a->link != b->link)
            return false;
        if (a->value && !a->link && !values_are_alike(a->value->node, a + 1, b + 1))
            return false;
        at += sizeof *a + record_bytes(a);
    }
    return true;
}

const struct suspension *closure_pack(struct arena *arena, const struct suspension *suspension)
{
    enum { MOST_PACKED_BYTES = 512 };
    struct suspension *copy = arena_copy(arena, suspension, sizeof *suspension + suspension->bytes);
    for (char *at = copy->closure; at < copy->closure + copy->bytes;) {
        const struct record *record = (const struct record *)at;
        char *bytes = at + sizeof *record;
        at = bytes + record_bytes(record);
        if (at - bytes != WORD)
            continue;
        const struct type type = record->value->node->type;
        if (type.depth != 1 || !type_is_one_block(type))
            continue;
        const struct block *list = value_block(bytes);
        const size_t item_bytes = type_bytes(type_item(type));
        if (list->count * item_bytes <= MOST_PACKED_BYTES)
            *(const struct block **)bytes =
                block_in_arena(arena, list->items, list->count, item_bytes);
    }
    return copy;
}

static void link_inputs_to(struct call_frame *frame, struct call_frame *caller)
{
    for (size_t i = 0; i < frame->tape->proc->decl->inputs.count; i++) {
        const struct tape_value *input = frame->tape->inputs[i];
        if (input && input->link)
            ((struct link *)frame_slot(frame, input->link))->frame = caller;
    }
}

const struct call_frame *closure_frame(const char *closure)
{
    return (const struct call_frame *)(closure + sizeof(struct record));
}

void closure_restore(struct machine *machine, const char *closure, size_t bytes)
{
    struct call_frame *frame = NULL;
    for (const char *at = closure; at < closure + bytes;) {
        const struct record *record = (const struct record *)at;
        const struct tape_value *value = record->value;
        assert((frame || !value) && "a closure begins with a frame's head");
        at += sizeof *record;
        if (!value) {
            struct call_frame *caller = machine_add_root(machine, (const struct call_frame *)at);
            if (frame)
                link_inputs_to(frame, caller);
            frame = caller;
            at += sizeof *frame;
        } else if (record->link) {
            ((struct link *)frame_slot(frame, value->link))->from = record->link;
        } else {
            memcpy(frame_slot(frame, value->slot), at, value->bytes);
            if (value->flag)
                *frame_flag(frame, value->flag) = FLAG_READY;
            at += value->bytes;
        }
    }
}
