#include "src/ops/op.h"

#include "src/os/file.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

bool op_fail(struct op_call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call->message, sizeof call->message, format, arguments);
    va_end(arguments);
    return false;
}

bool op_fail_not_finite(struct op_call *call)
{
    return op_fail(call, "the result is too large for a Float: it would be infinite");
}

bool op_fail_overflow(struct op_call *call)
{
    return op_fail(call, "the result is too large for an Int: it overflows 64 bits");
}

bool op_fail_stopped(struct op_call *call)
{
    stop_describe(call->stop, call->message, sizeof call->message);
    return false;
}

bool op_poll(struct op_call *call)
{
    return !stop_requested(call->stop) || op_fail_stopped(call);
}

void *give_list(struct op_call *call, size_t count)
{
    const uint32_t item_bytes = type_bytes(type_item(call->use->output));
    struct block *list = block_new(&call->heap, op_scope(call), count, item_bytes);
    *(struct block **)op_result(call) = list;
    return list->items;
}

bool give_string(struct op_call *call, const char *bytes, size_t length)
{
    struct block *string = block_new_string(&call->heap, op_scope(call), length);
    memcpy(string->items, bytes, length);
    *(struct block **)op_result(call) = string;
    call->fuel -= (int64_t)length / 16;
    return true;
}

bool give_floats(struct op_call *call, const double *numbers, size_t count)
{
    memcpy(op_result(call), numbers, count * sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        if (!isfinite(numbers[i]))
            return op_fail_not_finite(call);
    return true;
}

bool pin_count(struct op_call *call, uint32_t index, const char *what, int64_t least, int64_t most,
               uint32_t *count)
{
    const int64_t given = pin_int(call, index);
    *count = (uint32_t)given;
    return (given >= least && given <= most) ||
           op_fail(call, "%s must be at least %" PRId64 " and at most %" PRId64 ", not %" PRId64,
                   what, least, most, given);
}

bool pin_word(struct op_call *call, uint32_t index, const char *const *words, int *found)
{
    const struct block *given = pin_list(call, index);
    for (*found = 0; words[*found]; ++*found)
        if (strlen(words[*found]) == given->count &&
            strncasecmp(words[*found], given->items, given->count) == 0)
            return true;
    text_set_length(&call->text, 0);
    for (int i = 0; words[i]; i++)
        text_format(&call->text, "%s\"%s\"", i == 0 ? "" : words[i + 1] ? ", " : " or ", words[i]);
    return op_fail(call, "this takes %s, not \"%.*s\"", call->text.bytes,
                   (int)MIN(given->count, 40), given->items);
}

/* Whoever types a path in a shell means it from the shell's folder. */
static void fail_for_file(struct op_call *call, const struct mesh_file *file,
                          const struct block *name)
{
    char resolved[PATH_MAX];
    text_append(&call->text, name->items, name->count);
    if (file->path && !path_resolve(file->path, resolved) && name->count > 0 &&
        path_resolve(call->text.bytes, resolved))
        op_fail(call,
                "there is no '%s', since paths start from the folder of the procedure's file; "
                "for the one in the current folder, type %s",
                file->path, resolved);
    else
        op_fail(call, "%s", file->error);
    text_set_length(&call->text, 0);
}

const struct mesh_file *pin_file(struct op_call *call, uint32_t index, enum file_form form)
{
    return pin_file_coloured(call, index, form, NULL);
}

const struct mesh_file *pin_file_coloured(struct op_call *call, uint32_t index, enum file_form form,
                                          const struct colouring *colouring)
{
    const struct block *name = pin_list(call, index);
    const char *user = ((const struct span *)call->use->extra)->source->path;
    if (memchr(name->items, 0, name->count)) {
        op_fail(call, "a file's name cannot hold a zero byte");
        return NULL;
    }
    text_append(&call->text, user,
                name->count > 0 && name->items[0] == '/' ? 0 : path_folder_length(user));
    text_append(&call->text, name->items, name->count);
    effects_add_file(&call->effects, text_string(&call->text), NULL);
    const struct mesh_file *file =
        mesh_files_get(call->files, text_string(&call->text), form, colouring,
                       (struct crew){call->geometry_pool->pool, call->stop});
    text_set_length(&call->text, 0);
    if (!file) {
        op_fail_stopped(call);
        return NULL;
    }
    if (file->error) {
        fail_for_file(call, file, name);
        return NULL;
    }
    for (size_t i = 0; i < file->companions.count; i++)
        effects_add_file(&call->effects, file->companions.items[i], NULL);
    for (size_t i = 0; i < file->warnings.count; i++)
        op_note(call, SEVERITY_WARNING, file->warnings.items[i]);
    return file;
}

void op_note_at(struct op_call *call, struct span at, uint32_t maker, enum severity severity,
                const char *message)
{
    enum { MOST_NOTES = 10000 };
    effects_add_note(&call->effects, maker, severity, message);
    if (call->notes->all.count < MOST_NOTES)
        diagnostics_add(call->notes, &(struct diagnostic){severity, at, message, NULL});
}

void op_note(struct op_call *call, enum severity severity, const char *message)
{
    op_note_at(call, *(const struct span *)call->use->extra, call->use->maker, severity, message);
}

void op_call_tidy(struct op_call *call)
{
    arena_free(&call->scratch);
    text_free(&call->text);
}
