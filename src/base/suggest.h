/* Finds the known name that a mistyped one most likely means. */
#ifndef CORBEL_BASE_SUGGEST_H
#define CORBEL_BASE_SUGGEST_H

#include "src/base/common.h"

enum { SUGGEST_MAX_NAME = 64 };

/* Set `typed`, zero the rest, then offer every candidate. */
struct suggestion {
    const char *typed;
    const char *best; /* NULL while nothing is close */
    size_t distance;
    char phrase[SUGGEST_MAX_NAME + 24];
};

void suggest_offer(struct suggestion *suggestion, const char *candidate);

/* "; did you mean 'name'?", or an empty string, to end a message with. */
const char *suggest_phrase(struct suggestion *suggestion);

#endif
