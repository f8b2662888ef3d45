#include "src/io/stl_records.h"

#include "src/io/stl.h"
#include "src/mesh/welder.h"

#include <string.h>

enum {
    BATCH_TRIANGLES = 4096,
    TABLE_BITS = 15,
    TABLE_SLOTS = 1 << TABLE_BITS,
};

/* The bits of three floats. */
struct corner {
    uint64_t xy;
    uint64_t z;
};

/* Most corners are repeated nearby. Those are merged here, which leaves the welder few to find. */
struct batch {
    size_t first;
    size_t count;
    int error;
    size_t unusable; /* the first record with a point that is; or `count` */
    size_t kept;     /* triangles */
    uint32_t point_count;
    struct vec3 *points;
    uint16_t *numbers; /* by corner, from 0 */
};

/* A thread's own, so that it stays in that one's cache. */
struct desk {
    char *records;
    uint16_t *table;        /* a point's number, from 1 */
    struct corner *corners; /* by that number */
};

struct stream {
    struct mesh_reading *reading;
    size_t count;
    size_t next;
    struct welder welder;
    uint32_t *welded; /* by point of a batch */
    struct batch batches[RELAY_MOST_SLOTS];
    struct desk desks[RELAY_MOST_SLOTS];
};

static bool begin_batch(void *context, size_t slot)
{
    struct stream *stream = context;
    struct batch *batch = &stream->batches[slot];
    batch->first = stream->next;
    batch->count = MIN(stream->count - stream->next, BATCH_TRIANGLES);
    stream->next += batch->count;
    return batch->count > 0;
}

/* Whether a corner is new cannot be foreseen, so this does not branch on it. */
static void merge_corners(const struct desk *desk, struct batch *batch)
{
    uint16_t *table = memset(desk->table, 0, TABLE_SLOTS * sizeof *table);
    struct corner *corners = desk->corners;
    uint16_t *number = batch->numbers;
    uint32_t count = 0;
    const char *end = desk->records + batch->count * STL_RECORD_BYTES;
    for (const char *record = desk->records; record < end; record += STL_RECORD_BYTES) {
        UNROLLED_FOR (size_t i = 1; i <= 3; i++) {
            const struct corner corner = {bits_at(record + 12 * i, 8, false),
                                          bits_at(record + 12 * i + 8, 4, false)};
            const uint64_t mixed = (corner.xy ^ corner.xy >> 29) * 0x9e3779b97f4a7c15;
            size_t slot = (mixed + corner.z * 0xbf58476d1ce4e5b9) >> (64 - TABLE_BITS);
            corners[0] = corner; /* so an empty slot matches */
            while (UNLIKELY((corners[table[slot]].xy ^ corner.xy) |
                            (corners[table[slot]].z ^ corner.z)))
                slot = (slot + 1) % TABLE_SLOTS;
            const uint32_t is_new = table[slot] == 0;
            corners[count + 1] = corner;
            count += is_new;
            table[slot] |= (uint16_t)(count & -is_new);
            *number++ = (uint16_t)(table[slot] - 1);
        }
    }
    batch->point_count = count;
}

/* The points themselves become copies of a good one, which the welder merges away. */
static void leave_out_unusable(struct batch *batch)
{
    batch->kept = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const uint16_t *numbers = &batch->numbers[3 * i];
        if (is_within_reach(batch->points[numbers[0]]) &&
            is_within_reach(batch->points[numbers[1]]) &&
            is_within_reach(batch->points[numbers[2]]))
            memmove(&batch->numbers[3 * batch->kept++], numbers, 3 * sizeof *numbers);
        else
            batch->unusable = MIN(batch->unusable, i);
    }
    if (batch->kept == 0)
        batch->point_count = 0;
    for (uint32_t i = 0; i < batch->point_count; i++)
        if (!is_within_reach(batch->points[i]))
            batch->points[i] = batch->points[batch->numbers[0]];
}

static void read_batch(void *context, size_t slot, size_t member)
{
    struct stream *stream = context;
    const struct desk *desk = &stream->desks[member];
    struct batch *batch = &stream->batches[slot];
    batch->error =
        input_file_read(stream->reading->file, STL_HEADER_BYTES + batch->first * STL_RECORD_BYTES,
                        batch->count * STL_RECORD_BYTES, desk->records);
    if (batch->error)
        return;
    merge_corners(desk, batch);
    bool are_usable = true;
    for (uint32_t i = 0; i < batch->point_count; i++) {
        const struct corner *corner = &desk->corners[i + 1];
        batch->points[i] = vec3(float_of_bits(corner->xy), float_of_bits(corner->xy >> 32),
                                float_of_bits(corner->z));
        are_usable = are_usable && is_within_reach(batch->points[i]);
    }
    batch->kept = batch->count;
    batch->unusable = batch->count;
    if (!are_usable)
        leave_out_unusable(batch);
}

static bool add_batch(void *context, size_t slot)
{
    struct stream *stream = context;
    struct mesh_reading *reading = stream->reading;
    const struct batch *batch = &stream->batches[slot];
    if (batch->error)
        return reading_fail_to_read(reading, batch->error);
    if (batch->unusable < batch->count) {
        struct scanner place = reading->scanner;
        place.offset = STL_HEADER_BYTES + (batch->first + batch->unusable) * STL_RECORD_BYTES;
        reading_warn_of_point(reading, &place);
    }
    uint32_t *welded = stream->welded;
    welder_add(&stream->welder, batch->points, batch->point_count, welded);
    struct triangle *triangles = reading->mesh.triangles.items + reading->mesh.triangles.count;
    const uint16_t *numbers = batch->numbers;
    for (size_t i = 0; i < batch->kept; i++, numbers += 3)
        triangles[i] =
            (struct triangle){{welded[numbers[0]], welded[numbers[1]], welded[numbers[2]]}, 0};
    reading->mesh.triangles.count += batch->kept;
    return true;
}

static struct desk new_desk(struct arena *arena, size_t triangles)
{
    return (struct desk){.records = arena_uncleared(arena, triangles, STL_RECORD_BYTES),
                         .table = ARENA_UNCLEARED(arena, uint16_t, TABLE_SLOTS),
                         .corners = ARENA_UNCLEARED(arena, struct corner, 3 * triangles + 1)};
}

static struct batch new_batch(struct arena *arena, size_t triangles)
{
    return (struct batch){.points = ARENA_UNCLEARED(arena, struct vec3, 3 * triangles),
                          .numbers = ARENA_UNCLEARED(arena, uint16_t, 3 * triangles)};
}

bool read_stl_records(struct mesh_reading *reading, size_t count)
{
    struct mesh *mesh = &reading->mesh;
    mesh_reserve(mesh, 3.0 * (double)count, (double)count); /* most of the points' is not touched */
    struct arena *arena = reading->passing;
    const size_t most = MIN(count, BATCH_TRIANGLES);
    struct stream stream = {reading, count,
                            .welder = welder_start(arena, mesh->points.items, count / 2),
                            .welded = ARENA_UNCLEARED(arena, uint32_t, 3 * most)};
    const struct relay relay = {begin_batch, read_batch, add_batch, &stream,
                                relay_slots(reading->crew, count / BATCH_TRIANGLES)};
    for (size_t i = 0; i < relay.slots; i++) {
        stream.batches[i] = new_batch(arena, most);
        stream.desks[i] = new_desk(arena, most);
    }
    if (!crew_relay(reading->crew, &relay))
        return false;
    mesh->points.count = stream.welder.count;
    reading->is_welded = true;
    return true;
}
