/* Diagnostics as a host sees them: copies that need no source. */
#ifndef CORBEL_API_LIBRARY_MESSAGES_H
#define CORBEL_API_LIBRARY_MESSAGES_H

#include "src/base/diagnostic.h"
#include "src/corbel.h"

/* A zeroed list is empty. */
struct messages {
    struct arena arena;
    ARRAY(corbel_message) all;
    struct text formatted;
    bool is_out_of_memory; /* its one message then says so, and needs no memory */
};

void messages_add_all(struct messages *messages, const struct diagnostics *diagnostics);
size_t messages_count(const struct messages *messages);

/* NULL past the end. */
const corbel_message *messages_at(const struct messages *messages, size_t index);

void messages_free(struct messages *messages);

#endif
