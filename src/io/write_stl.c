/* Writing binary STL, which holds neither colours nor lines. The place of every triangle in the
 * file is known, so any thread can fill a block of it. */
#include "src/io/stl.h"
#include "src/io/write.h"
#include "src/os/crew.h"

#include <string.h>

enum {
    BLOCK_BYTES = 256 << 10, /* the system takes whole, aligned blocks fastest */
    /* On either side of a block, for a set of facets that lies across its edge. */
    MARGIN_BYTES = 4096,
    /* A vector is copied with four zero bytes after it, in one move. */
    PADDED_BYTES = 16,
};

_Static_assert(MARGIN_BYTES > PATCH_MAX_TRIANGLES * STL_RECORD_BYTES + PADDED_BYTES, "a set fits");

struct block {
    uint64_t begin; /* offsets in the file */
    uint64_t end;
    placed_parts runs; /* that reach into it */
    uint64_t runs_begin;
    unsigned char *bytes;
    struct facets *facets;
    int error;
};

struct stl_writing {
    struct writer *writer;
    uint64_t length;
    uint64_t next;      /* the offset of the next block */
    uint64_t run_begin; /* and those of the writer's run */
    uint64_t run_end;
    struct block blocks[RELAY_MOST_SLOTS];
    /* By thread where each writes its own blocks, since they then stay in its cache; else by slot.
     */
    unsigned char *buffers[RELAY_MOST_SLOTS];
    bool is_in_any_order;
};

struct padded {
    uint32_t words[PADDED_BYTES / 4];
};

ALWAYS_INLINE struct padded padded(struct vec3 vector)
{
    struct padded result = {0};
    put_vector((unsigned char *)result.words, vector);
    return result;
}

static void put_facets(unsigned char *record, const struct facets *facets, struct vec3 origin)
{
    struct padded points[PATCH_MAX_POINTS];
    for (uint32_t i = 0; i < facets->point_count; i++)
        points[i] = padded(vec3_add(origin, facets->points[i]));
    for (uint32_t i = 0; i < facets->triangle_count; i++, record += STL_RECORD_BYTES) {
        const uint8_t corners[3] = {facets->triangles[i][0], facets->triangles[i][1],
                                    facets->triangles[i][2]};
        put_vector(record, facets_normal(facets, i));
        UNROLLED_FOR (size_t corner = 0; corner < 3; corner++)
            memcpy(record + 12 * (corner + 1), &points[corners[corner]], PADDED_BYTES);
    }
}

/* Most boxes lie along the axes, and then their normals are known. */
static bool put_upright_box(unsigned char *record, const struct primitive *box)
{
    const float(*edges)[3] = box->edges;
    if (box->flat || !(edges[0][0] > 0 && edges[1][1] > 0 && edges[2][2] > 0) || edges[0][1] != 0 ||
        edges[0][2] != 0 || edges[1][0] != 0 || edges[1][2] != 0 || edges[2][0] != 0 ||
        edges[2][1] != 0)
        return false;
    const struct padded ends[2] = {
        padded(box->origin),
        padded(vec3_add(box->origin, vec3(edges[0][0], edges[1][1], edges[2][2])))};
    UNROLLED_FOR (int i = 0; i < BOX_TRIANGLES; i++, record += STL_RECORD_BYTES) {
        struct vec3 normal = vec3(0, 0, 0);
        normal.at[i / 4] = i / 2 % 2 ? 1 : -1;
        put_vector(record, normal);
        UNROLLED_FOR (size_t corner = 0; corner < 3; corner++)
            UNROLLED_FOR (size_t axis = 0; axis < 3; axis++)
                memcpy(record + 12 * (corner + 1) + 4 * axis,
                       &ends[box_triangles[i][corner] >> axis & 1].words[axis], 4);
        memset(record + STL_RECORD_BYTES - 2, 0, 2);
    }
    return true;
}

static unsigned char *place_in(const struct block *block, uint64_t offset)
{
    return block->bytes + (int64_t)(offset - block->begin);
}

static void put_primitive(const struct block *block, const struct placed_primitive *placed,
                          uint64_t offset)
{
    const struct primitive *primitive = &placed->primitive;
    if (primitive->shape == SHAPE_BOX && put_upright_box(place_in(block, offset), primitive))
        return;
    const uint64_t passed = (block->begin - MIN(block->begin, offset)) / STL_RECORD_BYTES;
    for (uint32_t set = facets_set_of(primitive, (uint32_t)passed); set < facets_count(primitive);
         set++) {
        const uint64_t at = offset + (uint64_t)facets_before(set) * STL_RECORD_BYTES;
        if (at >= block->end)
            return;
        facets_of(placed, set, block->facets);
        put_facets(place_in(block, at), block->facets, primitive->origin);
    }
}

static void put_header(unsigned char *to, const struct export *export)
{
    /* Readers take a file that begins with "solid" for a text one. */
    memset(to, 0, STL_TITLE_BYTES);
    snprintf((char *)to, STL_TITLE_BYTES, "Corbel binary STL, in %s", unit_plural(export->unit));
    put_little_endian(to + STL_TITLE_BYTES,
                      export->model ? (uint32_t) export->model->triangles : 0);
}

static bool begin_block(void *context, size_t slot)
{
    struct stl_writing *stl = context;
    struct writer *writer = stl->writer;
    struct block *block = &stl->blocks[slot];
    block->begin = stl->next;
    block->end = MIN(block->begin + BLOCK_BYTES, stl->length);
    block->runs.count = 0;
    block->runs_begin = stl->run_end;
    stl->next = block->end;
    if (stl->run_end > block->begin && writer->run.part) {
        block->runs_begin = stl->run_begin;
        ARRAY_PUSH(&writer->arena, &block->runs, writer->run);
    }
    while (stl->run_end < block->end && writer_next_run(writer)) {
        stl->run_begin = stl->run_end;
        stl->run_end += writer->run.part->triangles * STL_RECORD_BYTES;
        if (stl->run_end > stl->run_begin)
            ARRAY_PUSH(&writer->arena, &block->runs, writer->run);
    }
    writer_poll(writer);
    return block->begin < block->end && !writer->error;
}

static void put_runs(const struct block *block)
{
    uint64_t offset = block->runs_begin;
    for (size_t r = 0; r < block->runs.count; r++) {
        const struct placed_part *run = &block->runs.items[r];
        for (uint64_t i = 0; i < run->part->primitives && offset < block->end; i++) {
            const uint64_t bytes =
                (uint64_t)primitive_triangle_count(&run->part->run[i]) * STL_RECORD_BYTES;
            if (offset + bytes > block->begin) {
                struct placed_primitive placed;
                place_primitive(run, i, &placed);
                put_primitive(block, &placed, offset);
            }
            offset += bytes;
        }
    }
}

static void fill_block(void *context, size_t slot, size_t member)
{
    struct stl_writing *stl = context;
    struct block *block = &stl->blocks[slot];
    block->bytes = stl->buffers[stl->is_in_any_order ? member : slot];
    if (block->begin == 0)
        put_header(block->bytes, stl->writer->export);
    put_runs(block);
    if (stl->is_in_any_order)
        block->error = output_file_write_at(&stl->writer->file, block->begin, block->bytes,
                                            (size_t)(block->end - block->begin));
}

static bool end_block(void *context, size_t slot)
{
    const struct stl_writing *stl = context;
    const struct block *block = &stl->blocks[slot];
    if (stl->is_in_any_order)
        stl->writer->error = stl->writer->error ? stl->writer->error : block->error;
    else
        writer_send(stl->writer, block->bytes, (size_t)(block->end - block->begin));
    return !stl->writer->error;
}

void write_stl(struct writer *writer)
{
    const struct export *export = writer->export;
    const uint64_t count = export->model ? export->model->triangles : 0;
    struct stl_writing stl = {writer, STL_HEADER_BYTES + count * STL_RECORD_BYTES,
                              .run_end = STL_HEADER_BYTES, .is_in_any_order = writer->file.target};
    writer_expect(writer, (double)stl.length);
    if (writer->error)
        return;
    if (stl.length > BLOCK_BYTES)
        output_file_reserve(&writer->file, stl.length);
    const struct crew crew = {.pool = export->pool};
    const struct relay relay = {begin_block, fill_block, end_block, &stl,
                                relay_slots(crew, (size_t)(stl.length / BLOCK_BYTES))};
    for (size_t i = 0; i < relay.slots; i++) {
        unsigned char *room = arena_push(&writer->arena, BLOCK_BYTES + 2 * MARGIN_BYTES);
        stl.buffers[i] = room + MARGIN_BYTES;
        stl.blocks[i].facets = ARENA_NEW(&writer->arena, struct facets);
    }
    writer_walk_model(writer);
    crew_relay(crew, &relay);
}
