/* Between a String's characters and its bytes, in about log n steps once it has been read through.
 * Any number of threads may ask about one String at once. */
#ifndef CORBEL_OPS_CHARACTERS_H
#define CORBEL_OPS_CHARACTERS_H

#include "src/ops/block.h"

/* How many start before an offset, which is at most the String's length. */
size_t characters_before(const struct block *string, size_t offset);

/* Where a character starts; the String's length if it has no more than `number`. */
size_t character_offset(const struct block *string, size_t number);

#endif
