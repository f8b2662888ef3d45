#include "src/edit/edit_names.h"

#include "src/check/query.h"

static void take(struct edit *edit, struct taken_names *taken, const char *name)
{
    map_put(&edit->arena, &taken->names, name, taken);
}

void edit_gather_names(struct edit *edit, const struct proc *proc, struct taken_names *taken)
{
    const struct proc_decl *decl = proc->decl;
    const token_list *tokens = &proc->module->document->tokens;
    const size_t end = token_search(tokens, decl->at.end);
    for (size_t i = token_search(tokens, decl->name.at.end); i < end; i++) {
        const struct token *token = &tokens->items[i];
        const enum token_kind next = token[1].kind;
        if (token->kind == TOKEN_NAME && token[-1].kind != TOKEN_DOT && next != TOKEN_OPEN_ROUND &&
            next != TOKEN_COLON)
            take(edit, taken,
                 arena_string(&edit->arena, decl->at.source->text + token->begin,
                              token->end - token->begin));
    }
    for (size_t i = 0; i < decl->inputs.count; i++)
        take(edit, taken, arena_format(&edit->arena, "%s", decl->inputs.items[i].name.text));
}

const char *edit_take_numbered(struct edit *edit, struct taken_names *taken, const char *stem)
{
    size_t length = strlen(stem);
    while (length > 1 && stem[length - 1] >= '0' && stem[length - 1] <= '9')
        length--;
    const char *letters = arena_string(&edit->arena, stem, length);
    size_t *number = map_get(&taken->numbers, letters);
    if (!number) {
        number = arena_copy(&edit->arena, &(size_t){1}, sizeof *number);
        map_put(&edit->arena, &taken->numbers, letters, number);
    }
    const char *name;
    do
        name = arena_format(&edit->arena, "%s%zu", letters, ++*number);
    while (map_get(&taken->names, name));
    take(edit, taken, name);
    return name;
}

const char *edit_take_name(struct edit *edit, struct taken_names *taken, const char *stem)
{
    if (!query_is_name(stem) || map_get(&taken->names, stem))
        return edit_take_numbered(edit, taken, stem);
    const char *name = arena_format(&edit->arena, "%s", stem);
    take(edit, taken, name);
    return name;
}

const char *edit_fresh_name(struct edit *edit, const struct proc *proc, const char *stem)
{
    struct taken_names taken = {0};
    edit_gather_names(edit, proc, &taken);
    return edit_take_name(edit, &taken, stem);
}

bool edit_check_name(struct edit *edit, const struct proc *proc, const char *name)
{
    if (!query_is_name(name))
        return edit_refuse(edit, "a name is letters, digits and _, and no reserved word");
    return !proc || !query_name_is_taken(proc, name) ||
           edit_refuse(edit, "'%s' is already used here", name);
}
