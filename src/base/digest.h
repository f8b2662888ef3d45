/* Digests: quick, weak hashes, for finding what is then compared. */
#ifndef CORBEL_BASE_DIGEST_H
#define CORBEL_BASE_DIGEST_H

#include "src/base/common.h"

#include <string.h>

static inline uint64_t digest_add(uint64_t digest, uint64_t word)
{
    const uint64_t product = (digest ^ word) * 0x9e3779b97f4a7c15 + 1;
    return product << 29 | product >> 35;
}

/* `bytes` is a multiple of 8. */
static inline uint64_t digest_words(uint64_t digest, const void *words, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        digest = digest_add(digest, word);
    }
    return digest;
}

static inline uint64_t digest_bytes(uint64_t digest, const void *bytes, size_t count)
{
    const size_t whole = count - count % sizeof(uint64_t);
    uint64_t rest = 0;
    memcpy(&rest, (const char *)bytes + whole, count - whole);
    return digest_add(digest_words(digest, bytes, whole), rest + count);
}

#endif
