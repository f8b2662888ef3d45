#include "src/api/library/engine.h"

#include "src/base/memory.h"
#include "src/base/pages.h"
#include "src/os/system.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SECONDS_BETWEEN_REPORTS 0.05

enum { LONGEST_FAILURE = 1024 };

const char *corbel_version(void)
{
    return PACKAGE_VERSION;
}

static void run_call(struct background_task *task, struct pool *pool)
{
    (void)pool;
    corbel_engine *engine = (corbel_engine *)task;
    engine->has_succeeded = engine->call->run(engine->call);
    assert(engine->has_succeeded || engine->said.error_count > 0);
    messages_add_all(&engine->messages, &engine->said);
}

struct opening {
    corbel_engine *engine;
    int threads;
};

static void start_threads(void *context)
{
    const struct opening *opening = context;
    runner_open(&opening->engine->runner, opening->threads, -1);
}

corbel_engine *corbel_engine_open(int threads)
{
    corbel_engine *engine = calloc(1, sizeof *engine);
    if (!engine)
        return NULL;
    engine->task.run = run_call;
    engine->pages = page_cache_new();
    struct opening opening = {engine,
                              threads > 0 ? MIN(threads, POOL_MAX_THREADS) : system_cores()};
    /* Its threads take the cache from the one that starts them. */
    page_cache_use(engine->pages);
    const bool has_started = memory_guard(start_threads, &opening);
    page_cache_use(NULL);
    if (has_started)
        return engine;
    corbel_engine_close(engine);
    return NULL;
}

void corbel_engine_close(corbel_engine *engine)
{
    if (!engine)
        return;
    assert(!engine->is_busy);
    while (engine->possessions)
        engine->possessions->close(engine->possessions);
    runner_close(&engine->runner);
    page_cache_free(engine->pages);
    messages_free(&engine->messages);
    text_free(&engine->search_folders);
    text_free(&engine->scratch);
    free(engine);
}

static void wait_for_call(corbel_engine *engine)
{
    const double started = clock_seconds();
    for (;;) {
        runner_wait(&engine->runner, clock_seconds() + SECONDS_BETWEEN_REPORTS);
        if (runner_collect(&engine->runner))
            return;
        const corbel_progress progress = {engine->stage, clock_seconds() - started, engine->share};
        if (engine->progress && engine->progress(engine->progress_context, &progress))
            corbel_cancel(engine);
    }
}

static corbel_status outcome_of_call(corbel_engine *engine)
{
    if (engine->task.out_of_memory) {
        if (engine->call->recover)
            engine->call->recover(engine->call);
        messages_free(&engine->messages);
        engine->messages.is_out_of_memory = true;
        return CORBEL_NO_MEMORY;
    }
    if (engine->has_succeeded)
        return CORBEL_OK;
    return engine->stop.reason == STOP_CANCELLED ? CORBEL_CANCELLED : CORBEL_FAILED;
}

/* False if another call is under way. */
static bool begin_call(corbel_engine *engine)
{
    return !atomic_exchange(&engine->is_busy, true);
}

corbel_status engine_call(corbel_engine *engine, struct library_call *call)
{
    if (!begin_call(engine))
        return CORBEL_BUSY;
    engine->stop.reason = STOP_NONE;
    engine->stop.deadline = 0;
    engine->call = call;
    engine_set_stage(engine, "checking");
    /* The host may be passing in what the last call handed out. */
    struct messages last_messages = engine->messages;
    struct text last_scratch = engine->scratch;
    engine->messages = (struct messages){0};
    engine->scratch = (struct text){0};

    runner_start(&engine->runner, &engine->task);
    wait_for_call(engine);

    const corbel_status status = outcome_of_call(engine);
    messages_free(&last_messages);
    text_free(&last_scratch);
    diagnostics_free(&engine->said);
    engine->call = NULL;
    engine->is_busy = false;
    return status;
}

bool engine_fail(corbel_engine *engine, const char *format, ...)
{
    char cause[LONGEST_FAILURE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    diagnostics_error(&engine->said, NOWHERE, "%s", cause);
    return false;
}

void engine_set_stage(corbel_engine *engine, const char *stage)
{
    engine->share = -1;
    engine->stage = stage;
}

void engine_set_share(void *engine, double share)
{
    ((corbel_engine *)engine)->share = share;
}

struct text *engine_scratch(corbel_engine *engine)
{
    text_free(&engine->scratch);
    return &engine->scratch;
}

void engine_own(corbel_engine *engine, struct possession *possession)
{
    possession->next = engine->possessions;
    engine->possessions = possession;
}

void engine_disown(corbel_engine *engine, const struct possession *possession)
{
    struct possession **link = &engine->possessions;
    while (*link != possession)
        link = &(*link)->next;
    *link = possession->next;
}

struct path_setting {
    struct library_call call;
    corbel_engine *engine;
    const char *folders;
};

static bool set_search_path(struct library_call *call)
{
    const struct path_setting *setting = (struct path_setting *)call;
    struct text *folders = &setting->engine->search_folders;
    text_splice(folders, 0, folders->length, setting->folders, strlen(setting->folders));
    return true;
}

corbel_status corbel_set_search_path(corbel_engine *engine, const char *folders)
{
    struct path_setting setting = {{.run = set_search_path}, engine, folders ? folders : ""};
    return engine_call(engine, &setting.call);
}

corbel_status corbel_set_progress(corbel_engine *engine, corbel_progress_function *function,
                                  void *context)
{
    if (!begin_call(engine))
        return CORBEL_BUSY;
    engine->progress = function;
    engine->progress_context = context;
    engine->is_busy = false;
    return CORBEL_OK;
}

void corbel_cancel(corbel_engine *engine)
{
    stop_cancel(&engine->stop);
}

size_t corbel_message_count(const corbel_engine *engine)
{
    return messages_count(&engine->messages);
}

const corbel_message *corbel_message_at(const corbel_engine *engine, size_t index)
{
    return messages_at(&engine->messages, index);
}

const corbel_message *corbel_error(const corbel_engine *engine)
{
    for (size_t i = 0; i < corbel_message_count(engine); i++)
        if (corbel_message_at(engine, i)->severity == CORBEL_ERROR)
            return corbel_message_at(engine, i);
    return NULL;
}
