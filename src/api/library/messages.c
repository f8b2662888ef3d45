#include "src/api/library/messages.h"

#include <string.h>

static corbel_severity severity_for_host(enum severity severity)
{
    if (severity == SEVERITY_ERROR)
        return CORBEL_ERROR;
    return severity == SEVERITY_WARNING ? CORBEL_WARNING : CORBEL_NOTE;
}

static const char *keep(struct messages *messages, const char *string)
{
    return arena_string(&messages->arena, string, strlen(string));
}

void messages_add_all(struct messages *messages, const struct diagnostics *diagnostics)
{
    for (size_t i = 0; i < diagnostics->all.count; i++) {
        const struct diagnostic *diagnostic = &diagnostics->all.items[i];
        text_set_length(&messages->formatted, 0);
        diagnostic_format(&messages->formatted, diagnostic);
        corbel_message message = {.severity = severity_for_host(diagnostic->severity),
                                  .file = "",
                                  .cause = keep(messages, diagnostic->message),
                                  .text = keep(messages, text_string(&messages->formatted))};
        if (diagnostic->at.source) {
            const struct position position = span_position(diagnostic->at);
            message.file = keep(messages, diagnostic->at.source->path);
            message.line = position.line;
            message.column = position.column;
        }
        ARRAY_PUSH(&messages->arena, &messages->all, message);
    }
}

size_t messages_count(const struct messages *messages)
{
    return messages->is_out_of_memory ? 1 : messages->all.count;
}

const corbel_message *messages_at(const struct messages *messages, size_t index)
{
    static const corbel_message out_of_memory = {.severity = CORBEL_ERROR,
                                                 .file = "",
                                                 .cause = "out of memory",
                                                 .text = "corbel: error: out of memory\n"};
    if (index >= messages_count(messages))
        return NULL;
    return messages->is_out_of_memory ? &out_of_memory : &messages->all.items[index];
}

void messages_free(struct messages *messages)
{
    arena_free(&messages->arena);
    text_free(&messages->formatted);
    *messages = (struct messages){0};
}
