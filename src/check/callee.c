#include "src/check/callee.h"

#include "src/base/suggest.h"

size_t pin_named(const pin_decls *pins, const char *name)
{
    size_t index = 0;
    while (index < pins->count && strcmp(pins->items[index].name.text, name) != 0)
        index++;
    return index;
}

static void offer_procs(struct suggestion *suggestion, const struct module *module)
{
    for (size_t i = 0; i < module->document->procs.count; i++)
        suggest_offer(suggestion, module->document->procs.items[i].name.text);
}

static void offer_operators(struct suggestion *suggestion)
{
    for (const struct op_family *const *family = op_families; *family; family++)
        for (size_t i = 0; i < (*family)->count; i++)
            if (!((*family)->ops[i].flags & OP_INLINE))
                suggest_offer(suggestion, (*family)->ops[i].name);
}

static struct callee proc_callee(struct proc *proc)
{
    if (!proc || proc->decl->broken_header)
        return (struct callee){0};
    return (struct callee){proc->decl->name.text, proc->decl, .proc = proc};
}

static struct callee find_through_alias(struct program *program, struct proc *caller,
                                        const struct expr *call)
{
    const struct module *user = caller->module;
    const struct module *used = map_get(&user->aliases, call->alias->text);
    struct proc *proc = used ? map_get(&used->procs, call->name.text) : NULL;
    if (!used && !user->incomplete) {
        struct suggestion suggestion = {.typed = call->alias->text};
        for (size_t i = 0; i < user->document->uses.count; i++)
            if (user->document->uses.items[i].alias.text)
                suggest_offer(&suggestion, user->document->uses.items[i].alias.text);
        proc_error(program, caller, call->alias->at, "no file is used as '%s'%s", call->alias->text,
                   suggest_phrase(&suggestion));
    } else if (used && !proc) {
        struct suggestion suggestion = {.typed = call->name.text};
        offer_procs(&suggestion, used);
        proc_error(program, caller, call->name.at, "'%s' has no procedure '%s'%s",
                   used->document->source.path, call->name.text, suggest_phrase(&suggestion));
    }
    return proc_callee(proc);
}

static void report_unknown(struct program *program, struct proc *caller, const struct name *name)
{
    const struct module *module = caller->module;
    struct suggestion suggestion = {.typed = name->text};
    offer_procs(&suggestion, module);
    for (size_t i = 0; i < module->unaliased.count; i++)
        offer_procs(&suggestion, module->unaliased.items[i]);
    offer_operators(&suggestion);
    const char *advice = suggest_phrase(&suggestion);
    for (size_t i = 0; i < module->document->uses.count; i++) {
        const char *alias = module->document->uses.items[i].alias.text;
        const struct module *used = alias ? map_get(&module->aliases, alias) : NULL;
        if (used && map_get(&used->procs, name->text))
            advice = arena_format(&program->arena, "; did you mean '%s.%s'?", alias, name->text);
    }
    proc_error(program, caller, name->at, "there is no operator or procedure '%s'%s", name->text,
               advice);
}

/* How many of the procedures are in files that the module uses without a name, and one of those. */
static size_t count_in_reach(const proc_list *procs, const struct module *user, struct proc **found)
{
    size_t count = 0;
    for (size_t i = 0; i < procs->count; i++) {
        if (hash_map_get(&user->is_unaliased, number_key((uintptr_t)procs->items[i]->module))) {
            *found = procs->items[i];
            count++;
        }
    }
    return count;
}

/* It searches the procedures of that name or the used files, whichever are fewer. */
static struct proc *find_in_used_files(struct program *program, struct proc *caller,
                                       const struct name *name)
{
    const proc_list *namesakes = map_get(&program->namesakes, name->text);
    struct proc *found = NULL;
    if (!namesakes || (namesakes->count < caller->module->unaliased.count &&
                       count_in_reach(namesakes, caller->module, &found) <= 1))
        return found;
    found = NULL;
    for (size_t i = 0; i < caller->module->unaliased.count; i++) {
        struct proc *proc = map_get(&caller->module->unaliased.items[i]->procs, name->text);
        if (proc && found && proc != found)
            proc_error(program, caller, name->at,
                       "'%s' is in both '%s' and '%s'; use one of them with 'as'", name->text,
                       found->module->document->source.path, proc->module->document->source.path);
        found = found ? found : proc;
    }
    return found;
}

struct callee callee_operator(struct program *program, const char *name)
{
    const struct op_entry *entry = program_op(program, name);
    return (struct callee){name, entry ? entry->signatures[0] : NULL, .entry = entry};
}

struct callee callee_find(struct program *program, struct proc *caller, const struct expr *call)
{
    if (call->alias)
        return find_through_alias(program, caller, call);
    struct proc *proc = map_get(&caller->module->procs, call->name.text);
    if (!proc)
        proc = find_in_used_files(program, caller, &call->name);
    if (proc)
        return proc_callee(proc);
    const struct callee callee = callee_operator(program, call->name.text);
    /* It may be in a file that could not be read, which has its own error. */
    if (!callee.pins && !caller->module->incomplete)
        report_unknown(program, caller, &call->name);
    return callee;
}

static size_t match_label(struct program *program, struct proc *caller, const struct callee *callee,
                          const struct name *label)
{
    const pin_decls *inputs = &callee->pins->inputs;
    const size_t index = pin_named(inputs, label->text);
    if (index < inputs->count)
        return index;
    struct suggestion suggestion = {.typed = label->text};
    const char *known = inputs->count ? "; it has " : "";
    for (size_t i = 0; i < inputs->count; i++) {
        const char *name = inputs->items[i].name.text;
        suggest_offer(&suggestion, name);
        known = arena_format(&program->scratch, "%s%s%s", known, i ? ", " : "", name);
    }
    proc_error(program, caller, label->at, "'%s' has no input '%s'%s", callee->name, label->text,
               suggestion.best ? suggest_phrase(&suggestion) : known);
    return SIZE_MAX;
}

struct arguments callee_match(struct program *program, struct proc *caller,
                              const struct callee *callee, const struct expr *call)
{
    const pin_decls *inputs = &callee->pins->inputs;
    const bool repeats = inputs->count > 0 && ARRAY_LAST(inputs).repeats;
    struct arguments arguments = {
        ARENA_ARRAY(&program->scratch, struct expr *, inputs->count + call->operands.count),
        inputs->count - repeats, false};
    const size_t errors_before = program->errors.error_count;
    bool named = false;
    for (size_t i = 0; i < call->operands.count; i++) {
        const struct operand *operand = &call->operands.items[i];
        const struct span at = operand->label ? operand->label->at : operand->value->at;
        const size_t index =
            operand->label ? match_label(program, caller, callee, operand->label) : i;
        if (index == SIZE_MAX)
            return arguments;
        if (named && !operand->label)
            proc_error(program, caller, at, "an argument without a name cannot follow a named one");
        else if (index >= inputs->count && !repeats)
            proc_error(program, caller, at, "'%s' takes %zu input%s, but is given %zu",
                       callee->name, inputs->count, plural(inputs->count), call->operands.count);
        else if (arguments.values[index])
            proc_error(program, caller, at, "input '%s' is given twice", operand->label->text);
        if (program->errors.error_count > errors_before)
            return arguments;
        named = named || operand->label;
        arguments.values[index] = operand->value;
        arguments.count = MAX(arguments.count, index + 1);
    }
    for (size_t i = 0; i < arguments.count; i++)
        if (!arguments.values[i] && !inputs->items[i].fallback)
            proc_error(program, caller, call->at, "input '%s' of '%s' is not connected",
                       inputs->items[i].name.text, callee->name);
    arguments.matched = program->errors.error_count == errors_before;
    return arguments;
}
