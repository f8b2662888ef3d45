/* Starting the engine's threads, so that nothing of the surrounding program reaches their work. */
#ifndef CORBEL_OS_THREAD_H
#define CORBEL_OS_THREAD_H

#include "src/base/common.h"

#include <pthread.h>

/* It takes no signals, reads and writes numbers as C does, rounds to nearest, and shares its
 * starter's page cache. False if the system allows no more. */
bool thread_start(pthread_t *thread, size_t stack_bytes, void (*run)(void *context), void *context);

#endif
