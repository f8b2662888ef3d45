#include "src/api/launch.h"

#include "src/check/depend.h"
#include "src/check/query.h"
#include "src/edit/edit_rows.h"
#include "src/os/file.h"

/* What follows the path, and the bracket. */
static void add_load_arguments(struct text *out, const char *path, const struct settings *settings)
{
    const struct axis up = settings->up;
    if (up.index != 2 || up.negative)
        text_format(out, ", %s%c", up.negative ? "-" : "", "XYZ"[up.index]);
    if (settings->unit != UNIT_METRE && (!path || !mesh_format_has_unit(mesh_format_of(path))))
        text_format(out, ", unit: \"%s\"", unit_symbols[settings->unit]);
    text_add(out, ")");
}

void write_mesh_viewer(struct text *out, const char *path, const struct settings *settings)
{
    const char *name = path + path_folder_length(path);
    text_add(out, "corbel 1\n\nproc main() -> (model: Model) {\n    model = load(");
    text_add_quoted(out, name, strlen(name));
    add_load_arguments(out, path, settings);
    text_add(out, "\n}\n");
}

static void add_choices(struct text *out, const char *const *paths, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text_add(out, "        ");
        text_add_quoted(out, paths[i], strlen(paths[i]));
        text_add(out, ",\n");
    }
    text_add(out, "    ],");
}

void write_mesh_browser(struct text *out, const char *const *paths, size_t count,
                        const struct settings *settings)
{
    text_add(out, "corbel 1\n\nproc main(\n    file: String = ");
    text_add_quoted(out, paths[0], strlen(paths[0]));
    text_add(out, " in [\n");
    add_choices(out, paths, count);
    text_add(out,
             "  // + and - step through the files\n    over: String = \"\" in [\n        \"\",\n");
    add_choices(out, paths, count);
    text_add(out, "  // another, laid over it\n) -> (model: Model) {\n    shown = load(file");
    add_load_arguments(out, NULL, settings);
    text_add(out, "\n    overlaid = if over == \"\" then empty() else repaint(load(over");
    add_load_arguments(out, NULL, settings);
    text_add(out, ", #ff802080)\n    model = [shown, overlaid]\n}\n");
}

void forget_places(struct diagnostics *diagnostics)
{
    for (size_t i = 0; i < diagnostics->all.count; i++) {
        diagnostics->all.items[i].at = NOWHERE;
        diagnostics->all.items[i].notes = NULL;
    }
}

static struct root_request with_allowances(struct arena *arena, const struct proc_decl *root,
                                           struct root_request request)
{
    ARRAY(const char *) definitions = {0};
    for (size_t i = 0; i < root->inputs.count; i++) {
        const struct pin_decl *input = &root->inputs.items[i];
        if (!input->fallback)
            ARRAY_PUSH(
                arena, &definitions,
                arena_format(arena, "%s=%s", input->name.text, edit_plain_value(input->type)));
    }
    for (size_t i = 0; i < request.definition_count; i++)
        ARRAY_PUSH(arena, &definitions, request.definitions[i]);
    request.definitions = definitions.items;
    request.definition_count = definitions.count;
    request.model_only = request.model_only && proc_can_be_shown(root);
    return request;
}

struct tapes *launch_compile(struct program *program, const struct launch_request *request,
                             struct diagnostics *errors)
{
    struct proc *root = request->root_path
                            ? query_proc_named(program, request->root_path, request->root.name)
                            : root_find(program, &request->root, errors);
    if (!root || root->broken || (request->probed && request->probed->broken))
        return NULL;
    if (request->probed_nodes.count > 0)
        pass_all_inputs(program, request->probed);
    const struct root_request asked =
        request->is_lenient ? with_allowances(&program->arena, root->decl, request->root)
                            : request->root;
    const struct proc *launch = root_launch(program, root, &asked, errors);
    if (!launch)
        return NULL;
    if (request->leaves_details)
        suspend_details(program);
    return tapes_compile(program, launch, request->probed, request->probed_nodes);
}
