/* A host's engine. All work is done on its own thread while the host's waits, so the host's locale,
 * stack and signals do not reach the work, and no failed allocation jumps through the host. */
#ifndef CORBEL_API_LIBRARY_ENGINE_H
#define CORBEL_API_LIBRARY_ENGINE_H

#include "src/api/library/messages.h"
#include "src/api/runner.h"

/* Something that goes when its engine does. */
struct possession {
    struct possession *next;
    void (*close)(struct possession *possession);
};

/* What one call does. Embed it first in the call's arguments. */
struct library_call {
    /* False after adding an error to the engine's `said`. */
    bool (*run)(struct library_call *call);
    /* Tidies up on the host's thread if that ran out of memory. It may be NULL. */
    void (*recover)(struct library_call *call);
};

struct corbel_engine {
    struct background_task task;
    struct runner runner;
    struct page_cache *pages;
    struct possession *possessions;
    struct text search_folders;
    corbel_progress_function *progress;
    void *progress_context;

    atomic_bool is_busy;
    struct stop stop; /* not the task's, which is overwritten while a host may be cancelling */
    _Atomic(const char *) stage;
    _Atomic double share;

    /* Of the latest call. */
    struct library_call *call;
    bool has_succeeded;
    struct diagnostics said; /* its sources have to last until the call has run */
    struct messages messages;
    struct text scratch;
};

corbel_status engine_call(corbel_engine *engine, struct library_call *call);

/* These are for a call that is running. */
bool engine_fail(corbel_engine *engine, const char *format, ...) PRINTF_LIKE(2);
void engine_set_stage(corbel_engine *engine, const char *stage);
void engine_set_share(void *engine, double share);

/* Emptied. It is the call's to use, and to hand out. */
struct text *engine_scratch(corbel_engine *engine);

void engine_own(corbel_engine *engine, struct possession *possession);
void engine_disown(corbel_engine *engine, const struct possession *possession);

#endif
