#include "src/io/write.h"

#include <errno.h>
#include <string.h>

enum { PRIMITIVES_BETWEEN_POLLS = 1024, LONGEST_LINE = 1024 };

void writer_expect(struct writer *writer, double bytes)
{
    if (!writer->error)
        writer->error = output_file_expect(&writer->file, (uint64_t)fmin(bytes, 0x1p62));
}

void writer_poll(struct writer *writer)
{
    const struct export *export = writer->export;
    if (!writer->error && stop_requested(export->stop))
        writer->error = ECANCELED;
    if (export->progress && writer->work > 0)
        export->progress(export->context, fmin((double)writer->passed / writer->work, 1));
}

void writer_send(struct writer *writer, const unsigned char *bytes, size_t count)
{
    writer_poll(writer);
    if (!writer->error && writer->zip)
        writer->error = zip_write(writer->zip, bytes, count);
    else if (!writer->error && fwrite(bytes, 1, count, writer->file.stream) < count)
        writer->error = errno;
}

void writer_flush(struct writer *writer)
{
    writer_send(writer, writer->buffer, writer->filled);
    writer->filled = 0;
}

void writer_bytes(struct writer *writer, const void *bytes, size_t count)
{
    for (size_t done = 0; done < count; done += LONGEST_LINE) {
        const size_t some = MIN(count - done, LONGEST_LINE);
        memcpy(writer_take(writer, some), (const char *)bytes + done, some);
    }
}

void writer_print(struct writer *writer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length =
        vsnprintf((char *)writer_take(writer, LONGEST_LINE), LONGEST_LINE, format, arguments);
    va_end(arguments);
    writer->filled -= LONGEST_LINE - (size_t)CLAMP(length, 0, LONGEST_LINE - 1);
}

void writer_walk(struct writer *writer, const struct placed_part *placed)
{
    writer->pending.count = 0;
    writer->run.part = NULL;
    if (placed)
        ARRAY_PUSH(NULL, &writer->pending, *placed);
}

void writer_walk_model(struct writer *writer)
{
    const struct export *export = writer->export;
    writer_walk(writer, NULL);
    if (!export->model || export->model->primitives == 0)
        return;
    struct placed_part whole = place_wrapped(export->model, NULL);
    whole.map.move = export->shift;
    if (export->turn || export->unit != UNIT_METRE) {
        const struct linear turn = export->turn ? *export->turn : linear_identity();
        const double scale = 1 / unit_in_metres(export->unit);
        const struct linear linear = linear_scaled(&turn, vec3(scale, scale, scale));
        const struct affine map = {linear, linear_apply(&linear, export->shift)};
        whole = place_wrapped(export->model, &map);
    }
    placed_unwrap(&whole);
    writer_walk(writer, &whole);
}

bool writer_next(struct writer *writer, struct placed_primitive *placed)
{
    if (++writer->passed % PRIMITIVES_BETWEEN_POLLS == 0)
        writer_poll(writer);
    if (!writer->run.part || writer->next_in_run == writer->run.part->primitives) {
        if (!next_run(&writer->pending, 0, &writer->run))
            return false;
        writer->next_in_run = 0;
    }
    place_primitive(&writer->run, writer->next_in_run++, placed);
    return !writer->error;
}

bool writer_next_run(struct writer *writer)
{
    if (!next_run(&writer->pending, 0, &writer->run))
        return false;
    const uint64_t polls = writer->passed / PRIMITIVES_BETWEEN_POLLS;
    writer->passed += writer->run.part->primitives;
    if (writer->passed / PRIMITIVES_BETWEEN_POLLS > polls)
        writer_poll(writer);
    return !writer->error;
}

uint32_t vertex_set_count(const struct primitive *primitive)
{
    return MAX(facets_count(primitive), 1);
}

void vertex_set(const struct placed_primitive *placed, uint32_t index, struct facets *facets,
                uint32_t colours[PATCH_MAX_POINTS])
{
    const struct primitive *primitive = &placed->primitive;
    if (primitive->shape == SHAPE_LINE) {
        memset(facets, 0, offsetof(struct facets, points));
        for (; facets->point_count < 2; facets->point_count++) {
            facets->points[facets->point_count] =
                vec3_scale(primitive_edge(primitive, 0), facets->point_count);
            facets->normals[facets->point_count] = vec3(0, 0, 1);
        }
    } else {
        facets_of(placed, index, facets);
        facets_separate(facets);
    }
    for (uint32_t i = 0; i < facets->point_count; i++)
        colours[i] = primitive->look.rgba;
    for (uint32_t i = 0; facets->colours && i < 3 * facets->triangle_count; i++)
        colours[facets->triangles[i / 3][i % 3]] = facets->colours[i / 3];
    const struct bitmap *bitmap = primitive_bitmap(primitive);
    for (uint32_t i = 0; facets->decals && i < facets->point_count; i++)
        colours[i] = bitmap ? rgba_tinted(bitmap_mean(bitmap), facets->tints[i]) : facets->tints[i];
}

void writer_vertex_set(struct writer *writer, const struct placed_primitive *placed, uint32_t index,
                       uint32_t colours[PATCH_MAX_POINTS])
{
    vertex_set(placed, index, &writer->facets, colours);
    if (primitive_is_dot(&placed->primitive))
        writer->facets.point_count = 1;
}
