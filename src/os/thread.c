#include "src/os/thread.h"

#include "src/base/pages.h"

#include <fenv.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>

struct start {
    void (*run)(void *context);
    void *context;
    struct page_cache *pages;
    locale_t locale;
};

static void *begin(void *context)
{
    const struct start start = *(struct start *)context;
    free(context);
    page_cache_use(start.pages);
    fesetenv(FE_DFL_ENV);
    uselocale(start.locale);
    start.run(start.context);
    uselocale(LC_GLOBAL_LOCALE);
    freelocale(start.locale);
    return NULL;
}

static bool create(pthread_t *thread, size_t stack_bytes, struct start *start)
{
    /* Signals are for the program's own threads, whose system calls they have to interrupt. */
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    const int error = pthread_create(thread, &attributes, begin, start);
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error == 0;
}

bool thread_start(pthread_t *thread, size_t stack_bytes, void (*run)(void *context), void *context)
{
    struct start *start = malloc(sizeof *start);
    if (!start)
        return false;
    *start =
        (struct start){run, context, page_cache_in_use(), newlocale(LC_ALL_MASK, "C", (locale_t)0)};
    if (start->locale && create(thread, stack_bytes, start))
        return true;
    if (start->locale)
        freelocale(start->locale);
    free(start);
    return false;
}
