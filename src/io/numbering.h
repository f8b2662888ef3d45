/* Numbering vectors as they come, so that a file has each once. A zeroed numbering is empty. */
#ifndef CORBEL_IO_NUMBERING_H
#define CORBEL_IO_NUMBERING_H

#include "src/base/arena.h"
#include "src/maths/vec3.h"

struct numbering {
    struct numbered *table;
    size_t size;
    uint64_t floor; /* those up to this number are forgotten */
    uint64_t count;
};

/* The vector's number, from 1. A new one gets the next. */
uint64_t numbering_take(struct arena *arena, struct numbering *numbering, struct vec3 vector);

/* Those that come again will count as new. */
static inline void numbering_forget(struct numbering *numbering)
{
    numbering->floor = numbering->count;
}

#endif
