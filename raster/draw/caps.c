#include "raster/draw/caps.h"

#include "raster/draw/polygon.h"

#include <stdlib.h>

/* A cap is darker than its solid, which tells it from a face that looks the same way. */
#define CAP_SHADE 0.75

/* The walls' corners are snapped, so a span reaches this far over them, in samples. */
#define SPAN_OVERLAP 0.02

/* In a rotated grid, the even and the odd samples of a row lie on a line each. */
static int lines_per_row(const struct pass *pass)
{
    return pass->rotated_grid ? 2 : 1;
}

static struct clip_point snapped(struct clip_point point)
{
    if (point.w >= NEAR_PLANE)
        point.y = floor(point.y / point.w * SUBSAMPLES + 0.5) / SUBSAMPLES * point.w;
    return point;
}

/* What lies behind the eye is left out. `way` is -1 if lines are followed from the right. */
static void cross_edge(struct caps *caps, const struct pass *pass, const struct section_edge *edge,
                       int way)
{
    const struct view *view = &pass->view;
    const struct clip_point from = snapped(view_clip(view, view_local(view, edge->ends[0])));
    const struct clip_point to = snapped(view_clip(view, view_local(view, edge->ends[1])));
    if (from.w <= 0 && to.w <= 0)
        return;
    const double per_row = lines_per_row(pass);
    const double line_count = view->height * per_row;
    double first = 0;
    double end = line_count;
    if (from.w > 0 && to.w > 0) {
        first = CLAMP(fmin(from.y / from.w, to.y / to.w) * per_row - 1, 0, line_count);
        end = CLAMP(fmax(from.y / from.w, to.y / to.w) * per_row + 1, 0, line_count);
    }
    for (int32_t line = (int32_t)first; line < (int32_t)end; line++) {
        const double y = (line + 0.5) / per_row;
        const double before = from.y - y * from.w;
        const double after = to.y - y * to.w;
        if ((before > 0) == (after > 0))
            continue;
        const struct clip_point at =
            clip_add(from, clip_add(to, from, -1), before / (before - after));
        if (at.w > 0)
            ARRAY_PUSH(NULL, &caps->crossings,
                       (struct cap_crossing){line, after > 0 ? way : -way, way * at.x / at.w,
                                             edge->solid});
    }
}

static int compare_crossings(const void *first, const void *second)
{
    const struct cap_crossing *a = first;
    const struct cap_crossing *b = second;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return (a->x > b->x) - (a->x < b->x);
}

static void wind(struct caps *caps, const struct cap_crossing *crossing)
{
    for (size_t i = 0; i < caps->windings.count; i++) {
        struct cap_winding *winding = &caps->windings.items[i];
        if (winding->solid != crossing->solid)
            continue;
        winding->turns += crossing->step;
        if (winding->turns == 0)
            *winding = ARRAY_POP(&caps->windings);
        return;
    }
    ARRAY_PUSH(NULL, &caps->windings, (struct cap_winding){crossing->solid, crossing->step});
}

/* Of solids that overlap, an opaque one shows, and of those the latest. False if there is none. */
static bool find_shown(const struct caps *caps, const struct section *section, size_t *solid)
{
    int32_t turns = 0;
    size_t best = 0;
    for (size_t i = 0; i < caps->windings.count; i++) {
        const struct cap_winding *winding = &caps->windings.items[i];
        const bool is_opaque = rgba_is_opaque(section->solids.items[winding->solid].rgba);
        const size_t rank = winding->solid + 1 + (is_opaque ? section->solids.count : 0);
        turns += winding->turns;
        if (winding->turns > 0 && rank > best) {
            best = rank;
            *solid = winding->solid;
        }
    }
    return turns > 0;
}

static void add_spans(struct caps *caps, const struct pass *pass, int way)
{
    const struct cap_crossing *end = caps->crossings.items + caps->crossings.count;
    for (const struct cap_crossing *at = caps->crossings.items; at < end; at++) {
        if (at == caps->crossings.items || at[-1].line != at->line)
            caps->windings.count = 0;
        wind(caps, at);
        size_t solid = 0;
        if (!find_shown(caps, pass->section, &solid))
            continue;
        const double next = at + 1 < end && at[1].line == at->line ? at[1].x : INFINITY;
        const double from = fmax(fmin(way * at->x, way * next) - SPAN_OVERLAP, 0);
        const double to = fmin(fmax(way * at->x, way * next) + SPAN_OVERLAP, pass->view.width);
        if (from < to && next > at->x)
            ARRAY_PUSH(NULL, &caps->spans,
                       (struct cap_span){at->line, (float)from, (float)to, solid});
    }
}

void caps_lay_out(struct caps *caps, const struct pass *pass)
{
    caps->spans.count = 0;
    caps->crossings.count = 0;
    const struct clip_point plane = cutaway_in_view(&pass->cutaway, &pass->view);
    if (!pass->section || plane.n >= 0)
        return;
    /* A line's near end may be inside a solid, so it is followed from its far end. */
    const int way = plane.x >= 0 ? 1 : -1;
    for (size_t i = 0; i < pass->section->edges.count; i++)
        cross_edge(caps, pass, &pass->section->edges.items[i], way);
    if (caps->crossings.count == 0)
        return;
    qsort(caps->crossings.items, caps->crossings.count, sizeof(struct cap_crossing),
          compare_crossings);
    add_spans(caps, pass, way);
}

/* Returns its id. */
static int32_t add_surface(struct tile *tile, const struct section_solid *solid)
{
    uint32_t rgba = rgba_pack(0, 0, 0, RGBA_OPAQUE);
    for (int channel = 0; channel < 3; channel++)
        rgba |= (uint32_t)(rgba_channel(solid->rgba, channel) * CAP_SHADE) << (8 * channel);
    const struct instance instance = {.order = solid->order, .look = look_painted(rgba)};
    struct vec3 outward = vec3(0, 0, 0);
    outward.at[tile->pass->cutaway.axis] = tile->pass->cutaway.side;
    const struct vec3f normal = vec3f_of(outward);
    tile_clear(tile);
    tile_make_room(tile);
    tile_try_surface(tile, &instance);
    tile_keep_surface(tile, &instance, &normal, 1);
    return tile->fill.id;
}

static void draw_span(struct tile *tile, const struct cap_span *span, int32_t id)
{
    const int per_row = lines_per_row(tile->pass);
    const int y = span->line / per_row - tile->y;
    const double from = (double)span->from - tile->x;
    const double to = (double)span->to - tile->x;
    const double at_y = (span->line + 0.5) / per_row - tile->y;
    const double offset = tile->fill.pattern->x[y % 2 * BLOCK_SIDE] / 4.0;
    int x = (int)ceil(fmax(from - offset, 0));
    x += (x + span->line) % per_row;
    for (; x < tile->width && x + offset < to; x += per_row) {
        const struct clip_point cut = tile->cut;
        const double nearness = -(cut.x * (x + offset) + cut.y * at_y + cut.w) / cut.n;
        /* By more than a tie, or a face that ends inside another solid would show. */
        tile->samples.nearness[tile_index(x, y)] = (float)fmax(nearness, 0) * (1 + 4 * DEPTH_TIE);
        tile->samples.ids[tile_index(x, y)] = id;
    }
}

static size_t first_span_from(const struct caps *caps, int line)
{
    size_t low = 0;
    for (size_t high = caps->spans.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (caps->spans.items[middle].line < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void note_farthest(struct samples *samples)
{
    for (int block = 0; block < TILE_BLOCKS * TILE_BLOCKS; block++) {
        float farthest = INFINITY;
        for (int i = 0; i < BLOCK_SAMPLES; i++)
            farthest = MIN(farthest, samples->nearness[block * BLOCK_SAMPLES + i]);
        samples->farthest[block] = farthest;
    }
}

void caps_draw(const struct caps *caps, struct tile *tile)
{
    const int per_row = lines_per_row(tile->pass);
    const size_t end = first_span_from(caps, (tile->y + tile->height) * per_row);
    size_t latest = SIZE_MAX;
    int32_t id = 0;
    for (size_t i = first_span_from(caps, tile->y * per_row); i < end; i++) {
        const struct cap_span *span = &caps->spans.items[i];
        if (span->to <= (float)tile->x || span->from >= (float)(tile->x + tile->width))
            continue;
        if (span->solid != latest)
            id = add_surface(tile, &tile->pass->section->solids.items[span->solid]);
        latest = span->solid;
        draw_span(tile, span, id);
    }
    if (tile->cleared)
        note_farthest(&tile->samples);
}

void caps_free(struct caps *caps)
{
    free(caps->spans.items);
    free(caps->crossings.items);
    free(caps->windings.items);
}
