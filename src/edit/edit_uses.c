#include "src/edit/edit_uses.h"

#include "src/check/query.h"
#include "src/os/file.h"

#include <ctype.h>

bool module_uses_plainly(const struct module *user, const struct module *used)
{
    for (size_t i = 0; i < user->unaliased.count; i++)
        if (user->unaliased.items[i] == used)
            return true;
    return false;
}

static const struct use_decl *aliased_use(const struct module *user, const struct module *used)
{
    for (size_t i = 0; i < user->document->uses.count; i++) {
        const struct use_decl *use = &user->document->uses.items[i];
        if (use->alias.text && map_get(&user->aliases, use->alias.text) == used)
            return use;
    }
    return NULL;
}

const char *module_alias_for(const struct module *user, const struct module *used)
{
    const struct use_decl *use = aliased_use(user, used);
    return use ? use->alias.text : NULL;
}

static const char *file_name_of(const struct module *module)
{
    const char *path = module->document->source.path;
    return path + path_folder_length(path);
}

/* From the root, with a final slash. The file itself need not exist. */
static const char *folder_of(struct arena *arena, const struct module *module)
{
    const char *path = module->document->source.path;
    const char *folder = arena_format(arena, "%.*s.", (int)path_folder_length(path), path);
    char resolved[PATH_MAX];
    if (path_resolve(folder, resolved))
        folder = resolved;
    return arena_format(arena, "%s/", strcmp(folder, "/") == 0 ? "" : folder);
}

bool modules_share_folder(struct arena *arena, const struct module *a, const struct module *b)
{
    return strcmp(folder_of(arena, a), folder_of(arena, b)) == 0;
}

const char *module_path_to(struct arena *arena, const struct module *user,
                           const struct module *used)
{
    const char *from = folder_of(arena, user);
    const char *to = folder_of(arena, used);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    const char *path = arena_format(arena, "%s%s", to + shared, file_name_of(used));
    for (const char *at = from + shared; *at; at++)
        if (*at == '/')
            path = arena_format(arena, "../%s", path);
    return path;
}

const char *module_free_alias(struct arena *arena, const struct module *user,
                              const struct module *used)
{
    const char *name = file_name_of(used);
    char *stem = arena_string(arena, name, path_stem_length(name, ".corbel"));
    for (char *at = stem; *at; at++)
        if ((unsigned char)*at > 127 || !isalnum((unsigned char)*at))
            *at = '_';
    const char *first = query_is_name(stem) ? stem : arena_format(arena, "file_%s", stem);
    const char *alias = first;
    for (int number = 2; map_get(&user->aliases, alias); number++)
        alias = arena_format(arena, "%s%d", first, number);
    return alias;
}

/* A blank line sets it apart, together with any others that the edit adds. */
static void add_first_use(struct edit *edit, const struct document *document, const char *line)
{
    const bool has_procs = document->procs.count > 0;
    const uint32_t at =
        has_procs ? edit_lines(document->procs.items[0].at).begin : document->source.length;
    for (size_t i = 0; i < edit->splices.count; i++) {
        struct splice *splice = &edit->splices.items[i];
        if (splice->source == &document->source && splice->end == at &&
            strncmp(splice->text + !has_procs, "use ", 4) == 0) {
            splice->text = arena_format(&edit->arena, "%s%s", has_procs ? line : splice->text,
                                        has_procs ? splice->text : line);
            return;
        }
    }
    edit_replace(edit, (struct span){&document->source, at, at},
                 arena_format(&edit->arena, has_procs ? "%s\n" : "\n%s", line));
}

void edit_add_use(struct edit *edit, const struct module *user, const char *path, const char *alias)
{
    const struct document *document = user->document;
    if (alias && map_get(&user->aliases, alias))
        return;
    struct text quoted = {0};
    text_add_quoted(&quoted, path, strlen(path));
    const char *line = arena_format(&edit->arena, "use %s%s%s\n", quoted.bytes, alias ? " as " : "",
                                    alias ? alias : "");
    text_free(&quoted);
    if (document->uses.count > 0)
        edit_insert_before(edit, edit_lines(document->uses.items[0].at), line);
    else
        add_first_use(edit, document, line);
}

/* An installed file, or one that the edit's file found in a searched folder, is found there by any
 * other too. */
static const char *path_for_use(struct edit *edit, const char *library, const struct module *user,
                                const struct module *used)
{
    const struct use_decl *use = aliased_use(edit->module, used);
    char resolved[PATH_MAX];
    if (library && used->real_path && path_resolve(library, resolved) &&
        !modules_share_folder(&edit->arena, user, used)) {
        const size_t length = strlen(resolved);
        if (strncmp(used->real_path, resolved, length) == 0 && used->real_path[length] == '/')
            return used->real_path + length + 1;
    }
    if (use && !path_resolve(arena_format(&edit->arena, "%s%s",
                                          folder_of(&edit->arena, edit->module), use->path.text),
                             resolved))
        return use->path.text;
    return module_path_to(&edit->arena, user, used);
}

static bool is_seen_plainly(const struct edit *edit, const struct module *user,
                            const struct module *used, const char *name)
{
    /* What the edit's own file has of that name is the procedure that is leaving it. */
    const bool is_leaving = !map_get(&used->procs, name);
    bool is_hidden = map_get(&user->procs, name) && !(is_leaving && user == edit->module);
    for (size_t i = 0; i < user->unaliased.count; i++) {
        const struct module *other = user->unaliased.items[i];
        is_hidden = is_hidden || (other != used && map_get(&other->procs, name) &&
                                  !(is_leaving && other == edit->module));
    }
    return module_uses_plainly(user, used) && !is_hidden;
}

const char *edit_prefix_for(struct edit *edit, struct new_uses *uses, const struct module *user,
                            const struct module *used, const char *name)
{
    struct arena *arena = &edit->arena;
    if (user == used || is_seen_plainly(edit, user, used, name))
        return "";
    const char *user_path = user->document->source.path;
    const char *pair = arena_format(arena, "%s\n%s", user_path, used->document->source.path);
    const char *alias = module_alias_for(user, used);
    if (!alias)
        alias = map_get(&uses->aliases, pair);
    if (!alias) {
        char *fresh = arena_format(arena, "%s", module_free_alias(arena, user, used));
        while (map_get(&user->aliases, fresh) ||
               map_get(&uses->given, arena_format(arena, "%s\n%s", user_path, fresh)))
            fresh = arena_format(arena, "%s_", fresh);
        map_put(arena, &uses->given, arena_format(arena, "%s\n%s", user_path, fresh), uses);
        map_put(arena, &uses->aliases, pair, fresh);
        edit_add_use(edit, user, path_for_use(edit, uses->library, user, used), fresh);
        alias = fresh;
    }
    return arena_format(arena, "%s.", alias);
}
