#include "src/base/hash.h"

#include <assert.h>
#include <string.h>

enum { WORD_BYTES = 8, WORD_ROUNDS = 2, FINAL_ROUNDS = 4 };

ALWAYS_INLINE uint64_t rotate_left(uint64_t bits, int by)
{
    return bits << by | bits >> (64 - by);
}

ALWAYS_INLINE void stir(uint64_t v[4], int rounds)
{
    UNROLLED_FOR (int round = 0; round < rounds; round++) {
        v[0] += v[1];
        v[2] += v[3];
        v[1] = rotate_left(v[1], 13) ^ v[0];
        v[3] = rotate_left(v[3], 16) ^ v[2];
        v[0] = rotate_left(v[0], 32) + v[3];
        v[2] += v[1];
        v[1] = rotate_left(v[1], 17) ^ v[2];
        v[3] = rotate_left(v[3], 21) ^ v[0];
        v[2] = rotate_left(v[2], 32);
    }
}

ALWAYS_INLINE void absorb(struct hasher *hasher, uint64_t word)
{
    hasher->state[3] ^= word;
    stir(hasher->state, WORD_ROUNDS);
    hasher->state[0] ^= word;
}

ALWAYS_INLINE uint64_t little_endian(const unsigned char *bytes, size_t count)
{
    uint64_t word = 0;
    memcpy(&word, bytes, count);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

void hasher_add_word(struct hasher *hasher, uint64_t word)
{
    absorb(hasher, word);
    hasher->bytes += WORD_BYTES;
}

void hasher_add_float(struct hasher *hasher, double number)
{
    hasher_add_words(hasher, &number, sizeof number);
}

void hasher_add_hash(struct hasher *hasher, struct hash hash)
{
    hasher_add_words(hasher, &hash, sizeof hash);
}

void hasher_add_words(struct hasher *hasher, const void *words, size_t bytes)
{
    assert(bytes % WORD_BYTES == 0);
    struct hasher own = *hasher; /* in registers */
    for (size_t at = 0; at < bytes; at += WORD_BYTES)
        absorb(&own, little_endian((const unsigned char *)words + at, WORD_BYTES));
    own.bytes += bytes;
    *hasher = own;
}

/* Adds the whole words, and returns the bytes that are left over as one. */
static uint64_t add_all_but_tail(struct hasher *hasher, const unsigned char *bytes, size_t count)
{
    const size_t tail = count % WORD_BYTES;
    hasher_add_words(hasher, bytes, count - tail);
    return tail ? little_endian(bytes + count - tail, tail) : 0;
}

void hasher_add_bytes(struct hasher *hasher, const void *bytes, size_t count)
{
    hasher_add_word(hasher, count);
    hasher_add_word(hasher, add_all_but_tail(hasher, bytes, count));
}

static struct hash finish(struct hasher hasher, uint64_t tail, uint64_t total_bytes)
{
    uint64_t *v = hasher.state;
    struct hash hash;
    absorb(&hasher, tail | total_bytes << 56);
    v[2] ^= 0xee;
    stir(v, FINAL_ROUNDS);
    hash.low = v[0] ^ v[1] ^ v[2] ^ v[3];
    v[1] ^= 0xdd;
    stir(v, FINAL_ROUNDS);
    hash.high = v[0] ^ v[1] ^ v[2] ^ v[3];
    return hash;
}

struct hash hasher_finish(const struct hasher *hasher)
{
    return finish(*hasher, 0, hasher->bytes);
}

struct hash hash_of_bytes(const void *bytes, size_t count)
{
    struct hasher hasher = hasher_start();
    const uint64_t tail = add_all_but_tail(&hasher, bytes, count);
    return finish(hasher, tail, count);
}
