#include "src/check/load.h"

#include "src/base/memory.h"
#include "src/check/depend.h"
#include "src/check/lower.h"
#include "src/check/typing.h"
#include "src/os/file.h"

struct loader {
    struct program *program;
    const struct search_path *search;
    const char *path;
    const char *text;
    size_t length;
    struct map by_real_path;
    struct text content; /* of the file being read */
};

/* NULL if there is no such file. */
static const char *real_path_of(struct program *program, const char *path)
{
    char resolved[PATH_MAX];
    return path_resolve(path, resolved) ? arena_format(&program->arena, "%s", resolved) : NULL;
}

static struct module *add_module(struct loader *loader, const char *path, const char *text,
                                 size_t length)
{
    struct program *program = loader->program;
    struct module *module = ARENA_NEW(&program->arena, struct module);
    ARRAY_PUSH(&program->arena, &program->modules, module);
    module->document = document_parse(path, text, length);
    module->real_path = real_path_of(program, path);
    if (module->real_path)
        map_put(&program->arena, &loader->by_real_path, module->real_path, module);
    for (size_t i = 0; i < module->document->errors.all.count; i++)
        diagnostics_add(&program->errors, &module->document->errors.all.items[i]);
    return module;
}

struct candidate {
    const char *path;
    bool installed;
};

typedef ARRAY(struct candidate) candidates;

static candidates list_candidates(struct arena *arena, const struct search_path *search,
                                  const char *user, const char *used)
{
    candidates list = {0};
    const int folder_length = used[0] == '/' ? 0 : (int)path_folder_length(user);
    ARRAY_PUSH(arena, &list,
               (struct candidate){arena_format(arena, "%.*s%s", folder_length, user, used), false});
    if (used[0] == '/')
        return list;
    for (const char *at = search->folders; at && *at; at += *at == ':') {
        const int length = (int)strcspn(at, ":");
        if (length > 0)
            ARRAY_PUSH(arena, &list,
                       (struct candidate){arena_format(arena, "%.*s/%s", length, at, used), false});
        at += length;
    }
    const char *library = search->library;
    if (library)
        ARRAY_PUSH(arena, &list,
                   (struct candidate){arena_format(arena, "%s/%s", library, used), true});
    return list;
}

const char *path_of_used_file(struct arena *arena, const struct search_path *search,
                              const char *used)
{
    const candidates list = list_candidates(arena, search, "", used);
    char resolved[PATH_MAX];
    for (size_t i = 0; i < list.count; i++)
        if (path_resolve(list.items[i].path, resolved))
            return list.items[i].path;
    return used;
}

static struct module *read_module(struct loader *loader, const struct use_decl *use,
                                  const char *path)
{
    text_set_length(&loader->content, 0);
    const int error = file_read(path, true, &loader->content);
    if (!error)
        return add_module(loader, path, text_string(&loader->content), loader->content.length);
    diagnostics_error(&loader->program->errors, use->path.at, "cannot read '%s': %s", path,
                      file_error(error));
    return NULL;
}

static struct module *find_module(struct loader *loader, const struct module *user,
                                  const struct use_decl *use)
{
    struct program *program = loader->program;
    const candidates list = list_candidates(&program->arena, loader->search,
                                            user->document->source.path, use->path.text);
    const char *tried = "";
    for (size_t i = 0; i < list.count; i++) {
        const char *path = list.items[i].path;
        const char *real_path = real_path_of(program, path);
        tried = arena_format(&program->arena, "%s%s'%s'", tried, i ? ", " : "", path);
        if (!real_path)
            continue;
        /* Otherwise a procedure added to the library could hide an operator in users' files. */
        if (list.items[i].installed && !use->alias.text)
            diagnostics_error(&program->errors, use->at,
                              "an installed file needs a name: use \"%s\" as NAME", use->path.text);
        struct module *known = map_get(&loader->by_real_path, real_path);
        return known ? known : read_module(loader, use, path);
    }
    diagnostics_error(&program->errors, use->path.at, "cannot find '%s'; tried %s", use->path.text,
                      tried);
    return NULL;
}

static void add_unaliased(struct program *program, struct module *user, struct module *used)
{
    ARRAY_PUSH(&program->arena, &user->unaliased, used);
    hash_map_put(&program->arena, &user->is_unaliased, number_key((uintptr_t)used), used);
}

static void resolve_uses(struct loader *loader, struct module *module)
{
    struct program *program = loader->program;
    for (size_t i = 0; i < module->document->uses.count; i++) {
        const struct use_decl *use = &module->document->uses.items[i];
        struct module *used = find_module(loader, module, use);
        const struct module *taken =
            use->alias.text ? map_get(&module->aliases, use->alias.text) : NULL;
        if (!used || used->document->errors.error_count > 0)
            module->incomplete = true;
        if (taken && taken != used)
            diagnostics_error(&program->errors, use->alias.at, "'%s' already names another file",
                              use->alias.text);
        else if (used && use->alias.text)
            map_put(&program->arena, &module->aliases, use->alias.text, used);
        else if (used)
            add_unaliased(program, module, used);
    }
}

static struct proc *declare_default(struct program *program, struct proc *owner, size_t input)
{
    const struct pin_decl *pin = &owner->decl->inputs.items[input];
    struct proc_decl *decl = ARENA_NEW(&program->arena, struct proc_decl);
    decl->name = owner->decl->name;
    decl->at = pin->at;
    decl->inputs = (pin_decls){owner->decl->inputs.items, input, input};
    decl->outputs = (pin_decls){&owner->decl->inputs.items[input], 1, 1};
    struct proc *proc = program_add_proc(program, owner->module, decl, PROC_DEFAULT);
    proc->owner = owner;
    return proc;
}

static void name_proc(struct program *program, struct proc *proc)
{
    const char *name = proc->decl->name.text;
    proc_list *namesakes = map_get(&program->namesakes, name);
    if (!namesakes) {
        namesakes = ARENA_NEW(&program->arena, proc_list);
        map_put(&program->arena, &program->namesakes, name, namesakes);
    }
    ARRAY_PUSH(&program->arena, namesakes, proc);
    map_put(&program->arena, &proc->module->procs, name, proc);
}

static void declare_procs(struct program *program, struct module *module)
{
    for (size_t i = 0; i < module->document->procs.count; i++) {
        const struct proc_decl *decl = &module->document->procs.items[i];
        struct proc *proc = program_add_proc(program, module, decl, PROC_WRITTEN);
        if (!map_get(&module->procs, decl->name.text))
            name_proc(program, proc);
        else if (*decl->name.text)
            proc_error(program, proc, decl->name.at, "this file already has a procedure '%s'",
                       decl->name.text);
        for (size_t input = 0; input < decl->inputs.count; input++)
            if (decl->inputs.items[input].fallback)
                proc->defaults[input] = declare_default(program, proc, input);
    }
}

static void load(void *context)
{
    struct loader *loader = context;
    struct program *program = loader->program;
    add_module(loader, loader->path, loader->text, loader->length);
    for (size_t i = 0; i < loader->search->open_count; i++) {
        const struct source *open = &loader->search->open[i];
        add_module(loader, open->path, open->text, open->length);
    }
    for (size_t i = 0; i < program->modules.count; i++) {
        resolve_uses(loader, program->modules.items[i]);
        declare_procs(program, program->modules.items[i]);
    }
    for (size_t i = 0; i < program->procs.count; i++)
        lower_proc(program, program->procs.items[i]);
    find_needs(program, 0);
    /* Defaults come first, so that calls can take the constant ones as they are. */
    for (size_t i = 0; i < program->procs.count; i++)
        if (program->procs.items[i]->role == PROC_DEFAULT)
            type_proc(program, program->procs.items[i]);
    for (size_t i = 0; i < program->procs.count; i++)
        if (program->procs.items[i]->role != PROC_DEFAULT)
            type_proc(program, program->procs.items[i]);
    diagnostics_sort(&program->errors);
}

struct program *program_load(const char *path, const char *text, size_t length,
                             const struct search_path *search)
{
    struct program *program = memory_zeroed(1, sizeof *program);
    struct loader loader = {program, search, path, text, .length = length};
    const bool loaded = memory_guard(load, &loader);
    text_free(&loader.content);
    if (!loaded) {
        program_free(program);
        memory_fail();
    }
    return program;
}
