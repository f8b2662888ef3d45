#include "src/check/root.h"

#include "src/base/suggest.h"
#include "src/check/callee.h"
#include "src/check/defer.h"
#include "src/check/depend.h"
#include "src/check/lower.h"
#include "src/check/typing.h"

#include <assert.h>

enum { MAX_NAMES_LISTED = 20 };

static bool is_called_by_another(const struct proc *proc)
{
    for (size_t i = 0; i < proc->callers.count; i++) {
        const struct proc *caller = proc->callers.items[i];
        if (caller->owner != proc && caller->module == proc->module && caller->role != PROC_LAUNCH)
            return true;
    }
    return false;
}

static bool is_in_main_file(const struct program *program, const struct proc *proc)
{
    return proc->module == program_main(program) && proc->role == PROC_WRITTEN;
}

static size_t list_candidates(const struct program *program, bool only_uncalled,
                              struct proc **first, const char **names, struct arena *arena)
{
    size_t count = 0;
    *names = "";
    for (size_t i = 0; i < program->procs.count; i++) {
        struct proc *proc = program->procs.items[i];
        if (!is_in_main_file(program, proc) || (only_uncalled && is_called_by_another(proc)))
            continue;
        if (count++ == 0)
            *first = proc;
        if (count <= MAX_NAMES_LISTED)
            *names = arena_format(arena, "%s%s%s", *names, count > 1 ? ", " : "",
                                  count == MAX_NAMES_LISTED ? "..." : proc->decl->name.text);
    }
    return count;
}

struct proc *root_find(const struct program *program, const struct root_request *request,
                       struct diagnostics *errors)
{
    const struct document *document = program_main(program)->document;
    struct proc *root =
        map_get(&program_main(program)->procs, request->name ? request->name : "main");
    if (root)
        return root;
    const char *names;
    size_t count = list_candidates(program, !request->name, &root, &names, &errors->arena);
    if (count == 0)
        count = list_candidates(program, false, &root, &names, &errors->arena);

    if (count == 0) {
        diagnostics_error(errors, NOWHERE, "'%s' has no procedure", document->source.path);
    } else if (request->name) {
        struct suggestion suggestion = {.typed = request->name};
        for (size_t i = 0; i < document->procs.count; i++)
            suggest_offer(&suggestion, document->procs.items[i].name.text);
        diagnostics_error(errors, NOWHERE, "'%s' has no procedure '%s' (it has %s)%s",
                          document->source.path, request->name, names, suggest_phrase(&suggestion));
    } else if (count > 1 && !request->first_if_unclear) {
        diagnostics_error(errors, NOWHERE, "choose a procedure of '%s' with --proc: %s",
                          document->source.path, names);
    } else {
        return root;
    }
    return NULL;
}

static void report_unknown_input(struct program *program, const struct proc_decl *root,
                                 const char *name)
{
    struct suggestion suggestion = {.typed = name};
    const char *names = root->inputs.count ? "" : "none";
    for (size_t i = 0; i < root->inputs.count; i++) {
        const char *input = root->inputs.items[i].name.text;
        suggest_offer(&suggestion, input);
        names = arena_format(&program->arena, "%s%s%s", names, i ? ", " : "", input);
    }
    diagnostics_error(&program->errors, NOWHERE, "-D: '%s' has no input '%s' (it has %s)%s",
                      root->name.text, name, names, suggest_phrase(&suggestion));
}

static bool is_callable(const struct program *program, const char *name)
{
    for (size_t i = 0; i < program->procs.count; i++)
        if (strcmp(program->procs.items[i]->decl->name.text, name) == 0)
            return true;
    return op_find(name).count > 0 || map_get(&program_main(program)->aliases, name);
}

/* A shell takes the quotes off. Without them, only a call can give a String. */
static bool is_bare_text(struct program *program, const char *value)
{
    if (strchr(value, '"'))
        return false;
    const struct source source = {"", value, (uint32_t)strlen(value)};
    const char *start = value + strspn(value, " ([");
    const char *first = arena_string(&program->arena, start, strcspn(start, " (."));
    if (!strchr(value, '(') || (!is_callable(program, first) && strcmp(first, "if") != 0))
        return true;
    struct diagnostics errors = {0};
    parse_lone_expression(&program->arena, &source, &errors);
    const bool is_malformed = errors.error_count > 0;
    diagnostics_free(&errors);
    return is_malformed;
}

static void check_choice(struct program *program, const struct pin_decl *input, const char *value)
{
    struct suggestion suggestion = {.typed = value};
    for (size_t i = 0; i < input->choices->operands.count; i++) {
        const char *choice = input->choices->operands.items[i].value->name.text;
        if (strcmp(choice, value) == 0)
            return;
        suggest_offer(&suggestion, choice);
    }
    diagnostics_error(&program->errors, NOWHERE, "-D: '%s' is one of %.*s, not '%s'%s",
                      input->name.text, (int)MIN(span_length(input->choices->at), 200),
                      span_text(input->choices->at), value, suggest_phrase(&suggestion));
}

static const char *expression_for(struct program *program, const struct pin_decl *input,
                                  const char *value)
{
    if (!type_is(input->type, TYPE_STRING) || !is_bare_text(program, value))
        return arena_format(&program->arena, "%s", value);
    if (input->choices)
        check_choice(program, input, value);
    return arena_quoted(&program->arena, value);
}

static void define_input(struct program *program, const struct proc_decl *root,
                         const char *definition, struct expr **arguments)
{
    struct arena *arena = &program->arena;
    const char *value = strchr(definition, '=');
    if (!value) {
        diagnostics_error(&program->errors, NOWHERE, "-D takes NAME=EXPRESSION, not '%s'",
                          definition);
        return;
    }
    definition += strspn(definition, " ");
    const char *name = arena_string(arena, definition, strcspn(definition, " ="));
    const size_t input = pin_named(&root->inputs, name);
    if (input == root->inputs.count) {
        report_unknown_input(program, root, name);
        return;
    }
    struct source *source = ARENA_NEW(arena, struct source);
    value = expression_for(program, &root->inputs.items[input], value + 1);
    *source = (struct source){arena_format(arena, "-D %s", name), value, (uint32_t)strlen(value)};
    arguments[input] = parse_lone_expression(arena, source, &program->errors);
}

static bool is_model_list(struct type type)
{
    return type.base == TYPE_MODEL && type.depth > 0;
}

/* Whether pictures and meshes can show an output of this type. */
static bool type_can_be_shown(struct type type)
{
    return type.base == TYPE_MODEL || type_is_scene(type);
}

bool proc_can_be_shown(const struct proc_decl *proc)
{
    for (size_t i = 0; i < proc->outputs.count; i++)
        if (type_can_be_shown(proc->outputs.items[i].type))
            return true;
    return false;
}

/* The first Model or scene, or else the first list of Models, as a Model. */
static pin_decls model_output(struct program *program, const struct proc_decl *root)
{
    const struct pin_decl *found = NULL;
    for (size_t i = 0; i < root->outputs.count; i++) {
        const struct pin_decl *output = &root->outputs.items[i];
        if (type_can_be_shown(output->type) &&
            (!found || (is_model_list(found->type) && !is_model_list(output->type))))
            found = output;
    }
    if (!found) {
        diagnostics_error(
            &program->errors, root->name.at,
            "'%s' has no Model output and is no scene; 'corbel eval' prints its values",
            root->name.text);
        return (pin_decls){0};
    }
    struct pin_decl *model = arena_copy(&program->arena, found, sizeof *found);
    model->type.depth = is_model_list(model->type) ? 0 : model->type.depth;
    return (pin_decls){model, 1, 1};
}

bool root_find_outlines(const struct proc_decl *root, size_t *output, struct diagnostics *errors)
{
    for (*output = 0; *output < root->outputs.count; ++*output) {
        const struct type type = root->outputs.items[*output].type;
        if (type.base == TYPE_VECTOR && (type.depth == 1 || type.depth == 2))
            return true;
    }
    diagnostics_error(errors, root->name.at,
                      "SVG and DXF hold outlines, but '%s' has no [Vector] or [[Vector]] output; "
                      "'section' and 'silhouette' make one from a Model",
                      root->name.text);
    return false;
}

bool proc_makes_scene(const struct proc *proc)
{
    for (size_t i = 0; i < proc->decl->outputs.count; i++)
        if (proc->decl->outputs.items[i].type.base == TYPE_OBJECT)
            return true;
    return false;
}

static struct proc *add_launch(struct program *program, struct proc *root,
                               const struct root_request *request)
{
    const struct proc_decl *decl = root->decl;
    const size_t errors_before = program->errors.error_count;
    struct expr **arguments = ARENA_ARRAY(&program->arena, struct expr *, decl->inputs.count);
    for (size_t i = 0; i < request->definition_count; i++)
        define_input(program, decl, request->definitions[i], arguments);
    if (program->errors.error_count > errors_before)
        return NULL;
    for (size_t i = 0; i < decl->inputs.count; i++) {
        const struct name *name = &decl->inputs.items[i].name;
        if (!arguments[i] && !root->defaults[i])
            diagnostics_error(&program->errors, name->at,
                              "input '%s' has no value; give it a default, or use -D %s=VALUE",
                              name->text, name->text);
    }
    pin_decls outputs = request->model_only ? model_output(program, decl) : decl->outputs;
    size_t outlines;
    if (request->outlines_only && root_find_outlines(decl, &outlines, &program->errors))
        outputs = (pin_decls){&decl->outputs.items[outlines], 1, 1};
    if (request->only_output) {
        const size_t index = pin_named(&decl->outputs, request->only_output);
        assert(index < decl->outputs.count);
        outputs = (pin_decls){&decl->outputs.items[index], 1, 1};
    }
    if (program->errors.error_count > errors_before)
        return NULL;

    struct proc_decl *launch_decl = ARENA_NEW(&program->arena, struct proc_decl);
    *launch_decl = (struct proc_decl){.name = decl->name, .at = decl->at, .outputs = outputs};
    struct proc *launch = program_add_proc(program, root->module, launch_decl, PROC_LAUNCH);
    lower_launch(program, launch, root, arguments);
    find_needs(program, launch->id);
    type_proc(program, launch);
    find_measured(program);
    if (program->errors.error_count > errors_before)
        return NULL;
    if (proc_makes_scene(launch))
        defer_scene_pins(program, request->defers_nothing);
    return launch;
}

struct proc *root_launch(struct program *program, struct proc *root,
                         const struct root_request *request, struct diagnostics *errors)
{
    const size_t known = program->errors.all.count;
    const size_t known_errors = program->errors.error_count;
    struct proc *launch = add_launch(program, root, request);
    for (size_t i = known; i < program->errors.all.count; i++)
        diagnostics_add(errors, &program->errors.all.items[i]);
    program->errors.all.count = known;
    program->errors.error_count = known_errors;
    return launch;
}
