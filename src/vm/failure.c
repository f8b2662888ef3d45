#include "src/vm/failure.h"

#include "src/base/memory.h"
#include "src/vm/call_log.h"
#include "src/vm/chain.h"

#include <inttypes.h>

struct report {
    struct machine *machine;
    void (*describe)(const struct machine *machine, struct text *message);
    const struct repeat *repeat;
    struct recursion most;
    struct text message;
    struct text notes;
};

static void write_report(void *context)
{
    struct report *report = context;
    report->describe(report->machine, &report->message);
    report->most = chain_format_values(&report->notes, report->machine);
    if (report->machine->state->options.call_log)
        call_log_fail(report->machine->state->options.call_log, report->machine);
}

/* Returns what repeats most among its calls. */
static struct recursion fail(struct machine *machine,
                             void (*describe)(const struct machine *, struct text *))
{
    struct report report = {.machine = machine, .describe = describe};
    memory_guard(write_report, &report);
    machine->failed = true;
    machine->awaited = NULL;
    machine->failure = (struct failure){machine->at->node, report.message.bytes, report.notes.bytes,
                                        machine_frame(machine)->number};
    return report.most;
}

static void describe_operator(const struct machine *machine, struct text *message)
{
    text_add(message, machine->call.message);
    const uint32_t blamed = machine->call.blamed_maker;
    const struct node *maker = blamed ? tapes_maker(machine->state->tapes, blamed) : NULL;
    if (!maker)
        return;
    text_add(message, "; it was made at ");
    span_format(message, maker->at);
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

static void report_repeat(void *context)
{
    struct report *report = context;
    const struct repeat *repeat = report->repeat;
    text_format(
        &report->message,
        "'%s' can never end, however deep it goes: it calls itself with the same arguments%s",
        repeat->call->tape->proc->decl->name.text,
        repeat->is_exact ? "" : " wherever one could stop it");
    advise_on_detail(report->machine, &report->message);
    chain_format_endless(&report->notes, repeat->call, repeat->length);
}

void machine_fail_for_repeat(struct machine *machine, const struct repeat *repeat)
{
    struct report report = {.machine = machine, .repeat = repeat};
    memory_guard(report_repeat, &report);
    machine->failed = true;
    machine->failure = (struct failure){repeat->call->site, report.message.bytes,
                                        report.notes.bytes, repeat->call->caller->number};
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

/* When a recursion has filled the budget, it is chance which row asks for the last bytes. The call
 * that set it off has the inputs that are to blame. */
void machine_fail_for_memory(struct machine *machine)
{
    enum { LEAST_TIMES = 4, FULL_SHARE = 4 };
    const struct budget *budget = machine->state->budget;
    const struct recursion most = fail(machine, describe_memory);
    if (most.times < LEAST_TIMES || budget_room(budget) > budget->limit / FULL_SHARE)
        return;
    machine->failure.node = most.innermost->site;
    machine->failure.call = most.outermost->number;
}

void failure_report(const struct machine *machine, struct diagnostics *diagnostics)
{
    const struct failure *failure = &machine->failure;
    diagnostics_add(diagnostics,
                    &(struct diagnostic){
                        SEVERITY_ERROR, failure->node ? failure->node->at : NOWHERE,
                        failure->message ? failure->message : "out of memory", failure->notes});
}
