#include "tui/editor/catalogue.h"

#include "src/edit/edit_uses.h"
#include "src/os/file.h"
#include "src/syntax/comments.h"

#define NUMBERS(result) "(a: Float, b: Float) -> (result: " result ")"
#define TRUTHS "(a: Bool, b: Bool) -> (result: Bool)"

/* What the language writes with punctuation or as a literal. */
static const struct {
    const char *name;
    const char *pattern;
    const char *signature;
    const char *help;
    const char *words;
} forms[] = {
    {"number", "$", "(value: Float) -> (value: Float)", "A number.", NULL},
    {"whole", "$", "(value: Int) -> (value: Int)", "A whole number.", NULL},
    {"colour", "$", "(value: Colour) -> (value: Colour)", "A colour.", NULL},
    {"vector", "($, $, $)", "(x: Float, y: Float, z: Float) -> (value: Vector)", "Three numbers.",
     NULL},
    {"list", "[$]", "(item: T) -> (list: [T])", "A list, to which more items can be added.", NULL},
    {"item", "$[$]", "(list: [T], index: Int) -> (item: T)", "One item of a list, from 0.", NULL},
    {"loop", "[$ for i in range($)]", "(each: T, count: Int) -> (list: [T])",
     "for: a list with a value for each i from 0.", "for each array repeat instance"},
    {"choice", "if $ then $ else $", "(test: Bool, yes: T, no: T) -> (result: T)",
     "if, then, else: one of two values. The other is not evaluated.", NULL},
    {"plus", "$ + $", NUMBERS("Float"), "+ Add.", NULL},
    {"minus", "$ - $", NUMBERS("Float"), "- Subtract.", NULL},
    {"times", "$ * $", NUMBERS("Float"), "* Multiply.", NULL},
    {"over", "$ / $", NUMBERS("Float"), "/ Divide.", NULL},
    {"equal", "$ == $", NUMBERS("Bool"), "== Whether two values are the same.", NULL},
    {"less", "$ < $", NUMBERS("Bool"), "< Whether a is below b.", NULL},
    {"greater", "$ > $", NUMBERS("Bool"), "> Whether a is above b.", NULL},
    {"both", "$ and $", TRUTHS, "and: whether both are true.", NULL},
    {"either", "$ or $", TRUTHS, "or: whether one or both are true.", NULL},
    {"opposite", "not $", "(a: Bool) -> (result: Bool)", "not: whether it is false.", NULL},
};

struct entry entry_of_proc(struct arena *arena, const struct proc *proc, const char *alias)
{
    const char *path = proc->module->document->source.path;
    struct text help = {0};
    comments_help(proc->module->document, proc->decl->at, &help);
    const struct entry entry = {
        arena_format(arena, "%s%s%s", alias ? alias : "", alias ? "." : "", proc->decl->name.text),
        path + path_folder_length(path), arena_string(arena, text_string(&help), help.length),
        &proc->decl, .signature_count = 1};
    text_free(&help);
    return entry;
}

static void add_procs(struct arena *arena, entries *list, const struct module *module,
                      const char *alias, const char *use_path)
{
    for (size_t i = 0; i < module->document->procs.count; i++) {
        const struct proc_decl *decl = &module->document->procs.items[i];
        const struct proc *proc = map_get(&module->procs, decl->name.text);
        if (decl->broken_header || proc->decl != decl)
            continue;
        ARRAY_PUSH(arena, list, entry_of_proc(arena, proc, alias));
        ARRAY_LAST(list).use_path = use_path;
        ARRAY_LAST(list).use_alias = alias;
    }
}

static void add_family(struct arena *arena, entries *list, struct program *program,
                       const struct module *user, const struct op_family *family)
{
    for (size_t i = 0; i < family->count; i += op_overloads_at(family, i).count) {
        const struct op *op = &family->ops[i];
        if (op->flags & OP_INLINE || map_get(&user->procs, op->name))
            continue;
        const struct op_entry *entry = program_op(program, op->name);
        ARRAY_PUSH(arena, list,
                   (struct entry){op->name, family->title, op->help,
                                  (const struct proc_decl *const *)entry->signatures,
                                  .signature_count = entry->overloads.count, .words = op->words});
    }
}

static bool is_listed_already(const struct project *project, const struct module *user,
                              const struct library_file *file)
{
    const char *path = program_main(file->program)->real_path;
    for (size_t i = 0; path && i < project->program->modules.count; i++) {
        const struct module *module = project->program->modules.items[i];
        if (module->real_path && strcmp(module->real_path, path) == 0)
            return module_alias_for(user, module) || project_owns(project, module);
    }
    return false;
}

static void add_unused_files(struct arena *arena, entries *list, const struct project *project,
                             const struct module *user)
{
    for (size_t i = 0; i < project->program->modules.count; i++) {
        const struct module *other = project->program->modules.items[i];
        if (other != user && other->real_path && !module_uses_plainly(user, other) &&
            !module_alias_for(user, other) && project_owns(project, other))
            add_procs(arena, list, other, module_free_alias(arena, user, other),
                      module_path_to(arena, user, other));
    }
    for (size_t i = 0; i < project->library.files.count; i++) {
        const struct library_file *file = &project->library.files.items[i];
        if (!is_listed_already(project, user, file) && !map_get(&user->aliases, file->alias))
            add_procs(arena, list, program_main(file->program), file->alias, file->path);
    }
}

entries catalogue_list(struct arena *arena, const struct project *project,
                       const struct module *user)
{
    entries list = {0};
    for (const struct op_family *const *family = op_families; *family; family++)
        add_family(arena, &list, project->program, user, *family);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const struct proc_decl *signature = parse_signature(arena, forms[i].signature);
        ARRAY_PUSH(arena, &list,
                   (struct entry){forms[i].name, "Language", forms[i].help,
                                  arena_copy(arena, &signature, sizeof signature), 1,
                                  .pattern = forms[i].pattern, .words = forms[i].words});
    }
    add_procs(arena, &list, user, NULL, NULL);
    for (size_t i = 0; i < user->unaliased.count; i++)
        add_procs(arena, &list, user->unaliased.items[i], NULL, NULL);
    for (size_t i = 0; i < user->document->uses.count; i++) {
        const char *alias = user->document->uses.items[i].alias.text;
        if (alias && map_get(&user->aliases, alias))
            add_procs(arena, &list, map_get(&user->aliases, alias), alias, NULL);
    }
    add_unused_files(arena, &list, project, user);
    return list;
}

static void describe_pins(const pin_decls *pins, struct text *out)
{
    for (size_t i = 0; i < pins->count; i++) {
        const struct pin_decl *pin = &pins->items[i];
        text_format(out, "%s%s: %s%s", i ? ", " : "", pin->name.text, type_name(pin->type).text,
                    pin->repeats ? "..." : "");
        if (pin->fallback)
            text_format(out, " = %.*s", (int)MIN(span_length(pin->fallback_at), 40),
                        span_text(pin->fallback_at));
    }
}

const char *entry_describe(struct arena *arena, const struct entry *entry)
{
    const struct proc_decl *signature = entry->signatures[entry->signature_count - 1];
    struct text out = {0};
    text_format(&out, "%s%s%s(", entry->help, *entry->help ? "\n" : "", entry->name);
    describe_pins(&signature->inputs, &out);
    text_add(&out, ") → ");
    describe_pins(&signature->outputs, &out);
    const char *description = arena_string(arena, out.bytes, out.length);
    text_free(&out);
    return description;
}

bool type_suits(struct type given, struct type wanted)
{
    if (given.base == TYPE_GENERIC)
        return wanted.depth >= given.depth || wanted.base == TYPE_GENERIC ||
               wanted.base == TYPE_MODEL;
    if (wanted.base == TYPE_GENERIC)
        return given.depth >= wanted.depth;
    return type_fits(given, wanted);
}
