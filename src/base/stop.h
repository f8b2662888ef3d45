/* The signal that long work polls to learn that it should end. A zeroed one never fires. */
#ifndef CORBEL_BASE_STOP_H
#define CORBEL_BASE_STOP_H

#include "src/base/common.h"

#include <stdatomic.h>

enum stop_reason { STOP_NONE, STOP_CANCELLED, STOP_TIMEOUT };

struct stop {
    atomic_int reason;
    double deadline; /* on clock_seconds(); 0 for none */
    double timeout;  /* the seconds that were allowed */
};

/* A monotonic clock. */
double clock_seconds(void);

void stop_after(struct stop *stop, double seconds);

/* Safe in a signal handler. */
void stop_cancel(struct stop *stop);

/* False for NULL. */
bool stop_requested(struct stop *stop);

/* Why the work ended, as a message in `buffer`. */
const char *stop_describe(const struct stop *stop, char *buffer, size_t size);

#endif
