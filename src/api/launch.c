#include "src/api/launch.h"

#include "src/check/depend.h"
#include "src/check/query.h"
#include "src/edit/edit_rows.h"
#include "src/os/file.h"

void write_mesh_viewer(struct text *out, const char *path, const struct settings *settings)
{
    const struct axis up = settings->up;
    const char *name = path + path_folder_length(path);
    text_add(out, "corbel 1\n\nproc main() -> (model: Model) {\n    model = load(");
    text_add_quoted(out, name, strlen(name));
    if (up.index != 2 || up.negative)
        text_format(out, ", %s%c", up.negative ? "-" : "", "XYZ"[up.index]);
    if (settings->unit != UNIT_METRE && !mesh_format_has_unit(mesh_format_of(path)))
        text_format(out, ", unit: \"%s\"", unit_symbols[settings->unit]);
    text_add(out, ")\n}\n");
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
    return tapes_compile_probed(program, launch, request->probed, request->probed_nodes);
}
