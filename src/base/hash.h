/* The hash of every key that is trusted without comparing what it stands for: SipHash-2-4 with 128
 * bits of output (Aumasson and Bernstein). Its key is fixed, to that of the published vectors. */
#ifndef CORBEL_BASE_HASH_H
#define CORBEL_BASE_HASH_H

#include "src/base/common.h"

struct hash {
    uint64_t low;
    uint64_t high;
};

static inline bool hash_equal(struct hash a, struct hash b)
{
    return a.low == b.low && a.high == b.high;
}

struct hash hash_of_bytes(const void *bytes, size_t count);

/* A hash that is being made of a sequence of words. */
struct hasher {
    uint64_t state[4];
    uint64_t bytes;
};

static inline struct hasher hasher_start(void)
{
    const uint64_t key[2] = {0x0706050403020100, 0x0f0e0d0c0b0a0908};
    return (struct hasher){.state = {key[0] ^ 0x736f6d6570736575,
                                     key[1] ^ 0x646f72616e646f6d ^ 0xee,
                                     key[0] ^ 0x6c7967656e657261, key[1] ^ 0x7465646279746573}};
}

void hasher_add_word(struct hasher *hasher, uint64_t word);

/* By its bits, so that 0 and -0 differ. */
void hasher_add_float(struct hasher *hasher, double number);
void hasher_add_hash(struct hasher *hasher, struct hash hash);

/* Words that lie in memory. Their number is not added, so what came before has to settle it. */
void hasher_add_words(struct hasher *hasher, const void *words, size_t bytes);

/* Adds their count too, so that neighbouring runs of bytes cannot be taken for each other. */
void hasher_add_bytes(struct hasher *hasher, const void *bytes, size_t count);

struct hash hasher_finish(const struct hasher *hasher);

#endif
