#include "src/io/zip.h"

#include "src/base/array.h"
#include "src/base/memory.h"

#include <errno.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    ENTRY_SIGNATURE = 0x04034b50,
    SIZES_SIGNATURE = 0x08074b50,
    LISTING_SIGNATURE = 0x02014b50,
    END_SIGNATURE = 0x06054b50,
    VERSION_WITH_DEFLATE = 20,
    FLAG_SIZES_FOLLOW = 8,
    FIRST_OF_1980 = 0x00210000, /* the earliest time, so that equal models give equal files */
};

struct zip_entry {
    const char *name;
    uint64_t offset;
    uint64_t checksum;
    uint64_t packed_bytes;
    uint64_t bytes;
};

struct zip_writer {
    struct arena *arena;
    FILE *stream;
    int error;
    uint64_t written;
    ARRAY(struct zip_entry) entries;
    z_stream deflater;
    unsigned char packed[16 << 10];
};

static void *allocate(void *arena, unsigned count, unsigned size)
{
    return arena_zeroed(arena, count, size);
}

static void leave_to_arena(void *arena, void *memory)
{
    (void)arena;
    (void)memory;
}

struct zip_writer *zip_writer_new(struct arena *arena, FILE *stream)
{
    struct zip_writer *zip = ARENA_NEW(arena, struct zip_writer);
    zip->arena = arena;
    zip->stream = stream;
    zip->deflater = (z_stream){.zalloc = allocate, .zfree = leave_to_arena, .opaque = arena};
    if (deflateInit2(&zip->deflater, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL - 1,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        memory_fail();
    return zip;
}

static void put_bytes(struct zip_writer *zip, const void *bytes, size_t count)
{
    if (!zip->error && fwrite(bytes, 1, count, zip->stream) < count)
        zip->error = errno;
    zip->written += count;
}

static void put_number(struct zip_writer *zip, uint64_t number, size_t width)
{
    unsigned char bytes[4];
    for (size_t i = 0; i < width; i++)
        bytes[i] = (unsigned char)(number >> 8 * i);
    put_bytes(zip, bytes, width);
}

static void put_sizes(struct zip_writer *zip, const struct zip_entry *entry)
{
    put_number(zip, entry->checksum, 4);
    put_number(zip, entry->packed_bytes, 4);
    put_number(zip, entry->bytes, 4);
}

/* What an entry's header and its line in the listing have in common. */
static void put_description(struct zip_writer *zip, const struct zip_entry *entry)
{
    put_number(zip, VERSION_WITH_DEFLATE, 2);
    put_number(zip, FLAG_SIZES_FOLLOW, 2);
    put_number(zip, Z_DEFLATED, 2);
    put_number(zip, FIRST_OF_1980, 4);
    put_sizes(zip, entry);
    put_number(zip, strlen(entry->name), 2);
    put_number(zip, 0, 2); /* no extra fields */
}

static void pack(struct zip_writer *zip, int flush)
{
    struct zip_entry *entry = &ARRAY_LAST(&zip->entries);
    do {
        zip->deflater.next_out = zip->packed;
        zip->deflater.avail_out = sizeof zip->packed;
        deflate(&zip->deflater, flush);
        const size_t count = sizeof zip->packed - zip->deflater.avail_out;
        put_bytes(zip, zip->packed, count);
        entry->packed_bytes += count;
    } while (zip->deflater.avail_out == 0);
    if (!zip->error && MAX(entry->bytes, zip->written) >= UINT32_MAX)
        zip->error = EFBIG;
}

static void end_entry(struct zip_writer *zip)
{
    if (zip->entries.count == 0)
        return;
    pack(zip, Z_FINISH);
    deflateReset(&zip->deflater);
    put_number(zip, SIZES_SIGNATURE, 4);
    put_sizes(zip, &ARRAY_LAST(&zip->entries));
}

int zip_begin_entry(struct zip_writer *zip, const char *name)
{
    end_entry(zip);
    ARRAY_PUSH(zip->arena, &zip->entries, (struct zip_entry){name, .offset = zip->written});
    put_number(zip, ENTRY_SIGNATURE, 4);
    put_description(zip, &ARRAY_LAST(&zip->entries));
    put_bytes(zip, name, strlen(name));
    return zip->error;
}

int zip_write(struct zip_writer *zip, const void *bytes, size_t count)
{
    struct zip_entry *entry = &ARRAY_LAST(&zip->entries);
    entry->checksum = crc32((uLong)entry->checksum, bytes, (uInt)count);
    entry->bytes += count;
    zip->deflater.next_in = bytes;
    zip->deflater.avail_in = (uInt)count;
    pack(zip, Z_NO_FLUSH);
    return zip->error;
}

int zip_finish(struct zip_writer *zip)
{
    static const char no_comment_disk_or_attributes[10] = {0};
    end_entry(zip);
    const uint64_t listing_offset = zip->written;
    for (size_t i = 0; i < zip->entries.count; i++) {
        const struct zip_entry *entry = &zip->entries.items[i];
        put_number(zip, LISTING_SIGNATURE, 4);
        put_number(zip, VERSION_WITH_DEFLATE, 2);
        put_description(zip, entry);
        put_bytes(zip, no_comment_disk_or_attributes, sizeof no_comment_disk_or_attributes);
        put_number(zip, entry->offset, 4);
        put_bytes(zip, entry->name, strlen(entry->name));
    }
    const uint64_t listing_bytes = zip->written - listing_offset;
    put_number(zip, END_SIGNATURE, 4);
    put_number(zip, 0, 4);                  /* there is one disk, */
    put_number(zip, zip->entries.count, 2); /* which has all the entries */
    put_number(zip, zip->entries.count, 2);
    put_number(zip, listing_bytes, 4);
    put_number(zip, listing_offset, 4);
    put_number(zip, 0, 2); /* no comment */
    return zip->error;
}
