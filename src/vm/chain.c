#include "src/vm/chain.h"

#include "src/vm/frame_values.h"

enum { LONGEST_CYCLE = 8, LINES_AT_EACH_END = 10 };

#define FOR_EVER UINT64_MAX

/* `length` calls from `first` outwards, which then repeat. */
struct fold {
    const struct call_frame *first;
    size_t length;
    uint64_t times;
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

static void format_times(struct text *notes, const struct fold *fold)
{
    text_add(notes, " (");
    if (fold->length > 1)
        text_format(notes, "these %zu, ", fold->length);
    if (fold->times == FOR_EVER) {
        text_add(notes, "for ever)");
        return;
    }
    text_add_count(notes, fold->times);
    text_add(notes, " times");
    const struct call_frame *outermost = outwards(fold->first, fold->length * fold->times - 1);
    const struct call_frame *outside = outwards(outermost, 1);
    if (outermost->depth > 1 && (!outside || outside->tape->proc != fold->first->tape->proc) &&
        outermost->site != outwards(fold->first, fold->length - 1)->site) {
        text_add(notes, ", first at ");
        span_format(notes, outermost->site->at);
    }
    text_add(notes, ")");
}

/* With a machine, also the values. */
static void format_fold(struct text *notes, const struct fold *fold, const struct machine *machine)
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
        if (fold->times > 1 && i + 1 == fold->length)
            format_times(notes, fold);
        if (machine)
            frame_add_values(notes, machine, frame);
        text_add(notes, "\n");
    }
}

static struct recursion format_chain(struct text *notes, const struct call_frame *frame,
                                     const struct machine *machine)
{
    struct fold longest = {0};
    struct fold outermost[LINES_AT_EACH_END];
    size_t count = 0;
    for (frame = written(frame); frame; count++) {
        const struct fold fold = fold_from(frame);
        if (fold.times > longest.times)
            longest = fold;
        if (count < LINES_AT_EACH_END)
            format_fold(notes, &fold, machine);
        outermost[count % LINES_AT_EACH_END] = fold;
        frame = outwards(frame, fold.length * fold.times);
    }
    if (count > 2 * LINES_AT_EACH_END)
        text_add(notes, "  ...\n");
    const size_t skipped =
        count > 2 * LINES_AT_EACH_END ? count - LINES_AT_EACH_END : LINES_AT_EACH_END;
    for (size_t i = skipped; i < count; i++)
        format_fold(notes, &outermost[i % LINES_AT_EACH_END], machine);
    if (!longest.first)
        return (struct recursion){0};
    const size_t to_outermost = (longest.times - 1) * longest.length + 1 % longest.length;
    return (struct recursion){longest.first, outwards(longest.first, to_outermost), longest.times};
}

struct recursion chain_format(struct text *notes, const struct call_frame *frame)
{
    return format_chain(notes, frame, NULL);
}

struct recursion chain_format_values(struct text *notes, const struct machine *machine)
{
    return format_chain(notes, machine_frame(machine), machine);
}

void chain_format_endless(struct text *notes, const struct call_frame *frame, size_t length)
{
    frame = written(frame);
    if (length == 0 || length > LINES_AT_EACH_END)
        return;
    format_fold(notes, &(struct fold){frame, length, FOR_EVER}, NULL);
    const struct call_frame *outer = outwards(frame, length);
    while (outer && frame->site == outer->site) {
        frame = outwards(frame, 1);
        outer = outwards(outer, 1);
    }
    chain_format(notes, outer);
}
