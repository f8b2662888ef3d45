#include "src/vm/failure.h"

#include "src/base/memory.h"

#include <inttypes.h>

enum { LONGEST_CYCLE = 8, LINES_AT_EACH_END = 10 };

/* `length` calls from `first` outwards, which then repeat. */
struct fold {
    const struct call_frame *first;
    size_t length;
    uint64_t times;
};

struct report {
    struct machine *machine;
    void (*describe)(const struct machine *machine, struct text *message);
    struct text message;
    struct text notes;
};

/* The frame itself or the nearest caller that a user wrote; NULL past the root. */
static const struct call_frame *written(const struct call_frame *frame)
{
    while (frame && frame->tape->proc->role != PROC_WRITTEN)
        frame = frame->caller;
    return frame;
}

static const struct call_frame *outwards(const struct call_frame *frame, size_t calls)
{
    for (; frame && calls > 0; calls--)
        frame = written(frame->caller);
    return frame;
}

/* The cycle of procedures from here outwards that covers the most calls. */
static struct fold fold_from(const struct call_frame *first)
{
    struct fold best = {first, 1, 1};
    for (size_t length = 1; length <= LONGEST_CYCLE && best.times <= 2 * LONGEST_CYCLE; length++) {
        const struct call_frame *near = first;
        const struct call_frame *far = outwards(first, length);
        uint64_t matches = 0;
        for (; far && far->tape->proc == near->tape->proc; matches++) {
            near = outwards(near, 1);
            far = outwards(far, 1);
        }
        const uint64_t times = 1 + matches / length;
        if (times > 1 && times * length > best.times * best.length)
            best = (struct fold){first, length, times};
    }
    return best;
}

static void format_fold(struct text *notes, const struct fold *fold)
{
    const struct call_frame *frame = fold->first;
    for (size_t i = 0; i < fold->length; i++, frame = outwards(frame, 1)) {
        const char *name = frame->tape->proc->decl->name.text;
        text_add(notes, "  in ");
        text_add_printable(notes, name, MIN(strlen(name), 80));
        if (frame->depth > 1) {
            text_add(notes, ", called at ");
            span_format(notes, frame->site->at);
        }
        if (fold->times > 1 && i + 1 == fold->length) {
            text_add(notes, " (");
            if (fold->length > 1)
                text_format(notes, "these %zu, ", fold->length);
            text_add_count(notes, fold->times);
            text_add(notes, " times)");
        }
        text_add(notes, "\n");
    }
}

static void format_chain(struct text *notes, const struct call_frame *frame)
{
    struct fold outermost[LINES_AT_EACH_END];
    size_t count = 0;
    for (frame = written(frame); frame; count++) {
        const struct fold fold = fold_from(frame);
        if (count < LINES_AT_EACH_END)
            format_fold(notes, &fold);
        outermost[count % LINES_AT_EACH_END] = fold;
        frame = outwards(frame, fold.length * fold.times);
    }
    if (count > 2 * LINES_AT_EACH_END)
        text_add(notes, "  ...\n");
    const size_t skipped =
        count > 2 * LINES_AT_EACH_END ? count - LINES_AT_EACH_END : LINES_AT_EACH_END;
    for (size_t i = skipped; i < count; i++)
        format_fold(notes, &outermost[i % LINES_AT_EACH_END]);
}

static void write_report(void *context)
{
    struct report *report = context;
    report->describe(report->machine, &report->message);
    format_chain(&report->notes, machine_frame(report->machine));
}

static void fail(struct machine *machine, void (*describe)(const struct machine *, struct text *))
{
    struct report report = {.machine = machine, .describe = describe};
    memory_guard(write_report, &report);
    machine->failed = true;
    machine->awaited = NULL;
    machine->failure = (struct failure){machine->at->node, report.message.bytes, report.notes.bytes,
                                        machine_frame(machine)->number};
}

static void describe_operator(const struct machine *machine, struct text *message)
{
    text_add(message, machine->call.message);
}

static void advise_on_detail(const struct machine *machine, struct text *message)
{
    if (machine->state->tapes->has_details && machine->call.world.detail == 0)
        text_add(message, "; if a detail has no end, give --detail SIZE");
}

static void describe_depth(const struct machine *machine, struct text *message)
{
    const struct call_frame *frame = machine_frame(machine);
    text_format(message,
                "'%s' recurses too deep: the depth limit of %" PRIu64
                " calls was reached, with %" PRIu64
                " bytes of stack; give it an end, or raise --max-depth",
                machine->at->call->callee->proc->decl->name.text, (uint64_t)frame->depth,
                frame->stack_bytes);
    advise_on_detail(machine, message);
}

void describe_lack_of_memory(const struct budget *budget, struct text *message)
{
    if (!atomic_load(&budget->spent)) {
        text_add(message, "out of memory: this needs more than the system will give");
        return;
    }
    text_add(message, "this needs more memory than the budget of ");
    text_add_size(message, budget->limit);
    text_add(message, " (--memory), of which geometry has ");
    text_add_size(message, atomic_load(&budget->used[BUDGET_GEOMETRY]));
    text_add(message, " and control data ");
    text_add_size(message, atomic_load(&budget->used[BUDGET_CONTROL]));
}

static void describe_memory(const struct machine *machine, struct text *message)
{
    describe_lack_of_memory(machine->state->budget, message);
    advise_on_detail(machine, message);
}

void machine_fail(struct machine *machine)
{
    fail(machine, describe_operator);
}

void machine_fail_for_depth(struct machine *machine)
{
    fail(machine, describe_depth);
}

void machine_fail_for_memory(struct machine *machine)
{
    fail(machine, describe_memory);
}

void failure_report(const struct machine *machine, struct diagnostics *diagnostics)
{
    const struct failure *failure = &machine->failure;
    diagnostics_add(diagnostics,
                    &(struct diagnostic){
                        SEVERITY_ERROR, failure->node ? failure->node->at : NOWHERE,
                        failure->message ? failure->message : "out of memory", failure->notes});
}
