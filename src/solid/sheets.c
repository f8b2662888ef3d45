#include "src/solid/sheets.h"

#include "src/solid/flats.h"
#include "src/solid/trace.h"

struct tracing {
    const struct surface *surface;
    struct sheets *sheets;
    struct bins flats; /* by sheet */
    /* Triangles in no flat stay or go with all those that they are connected to. */
    uint32_t *regions; /* by triangle */
    uint32_t *samples; /* by region: one of its triangles */
    bool *region_stays;
    uint32_t region_count;
};

/* The flats of one operand that face one way in a plane, up to a change in their look. */
struct run {
    uint64_t appearance;
    uint32_t number; /* from 1 */
};

struct open_sheet {
    uint32_t run;
    uint32_t sheet;
};

/* Of faces that overlap, those of the later sheet show. So that is the order of their solids. */
static void number_sheets(const struct surface *surface, struct tracing *tracing)
{
    struct arena *arena = surface->arena;
    struct run *runs = ARENA_ARRAY(arena, struct run, 4 * (size_t)surface->space.plane_count);
    struct open_sheet *open =
        ARENA_ARRAY(arena, struct open_sheet, 2 * (size_t)surface->face_count);
    uint32_t *sheet_of = LIST_ROOM(arena, uint32_t, surface->flats.count);
    uint32_t run_count = 0;
    uint32_t count = 0;
    for (size_t i = 0; i < surface->flats.count; i++) {
        struct flat *flat = surface->flats.items[i];
        if (flat->plane == NONE) {
            flat->sheet = count++;
        } else {
            const size_t operand = (size_t)surface->members[flat->member].operand;
            const size_t faces_back =
                vec3_dot(flat->span.normal, surface->space.planes[flat->plane].normal) < 0;
            struct run *run = &runs[4 * (size_t)flat->plane + 2 * operand + faces_back];
            if (!run->number || run->appearance != flat->appearance)
                *run = (struct run){flat->appearance, ++run_count};
            struct open_sheet *sheet = &open[2 * (size_t)flat->face + operand];
            if (sheet->run != run->number)
                *sheet = (struct open_sheet){run->number, count++};
            flat->sheet = sheet->sheet;
        }
        sheet_of[i] = flat->sheet;
    }
    tracing->flats = bins_fill(arena, sheet_of, surface->flats.count, count);
    tracing->sheets->count = count;
    tracing->sheets->items = ARENA_ARRAY(arena, struct sheet, count);
}

static void join_regions(void *context, size_t index, struct worker *worker)
{
    (void)worker;
    const struct tracing *tracing = context;
    const struct facet *facets = tracing->surface->facets;
    const struct member *member = &tracing->surface->members[index];
    for (uint32_t i = member->first_triangle; i < member->first_triangle + member->triangle_count;
         i++) {
        if (facets[i].flat)
            continue;
        uint32_t *regions = tracing->regions;
        regions[i] = i;
        for (int k = 0; k < 3; k++) {
            const uint32_t other = facets[i].twins[k] / 3;
            if (other >= i || regions[other] == NONE || regions[other] == regions[i])
                continue;
            if (regions[i] == i)
                regions[i] = sets_find(regions, other);
            else
                sets_join(regions, i, other);
        }
    }
}

static double width_of(const struct surface *surface, uint32_t triangle)
{
    struct vec3 points[3];
    triangle_points(surface, triangle, points);
    return span_of(points, 3).width;
}

static void find_regions(const struct surface *surface, struct tracing *tracing)
{
    struct arena *arena = surface->arena;
    tracing->region_count = sets_number(tracing->regions, surface->triangle_count);
    tracing->samples = list_of_none(arena, tracing->region_count);
    tracing->region_stays = ARENA_ARRAY(arena, bool, tracing->region_count);
    double *widths = ARENA_ARRAY(arena, double, tracing->region_count);
    const double wide_enough = 64 * surface->most_tolerance;
    for (uint32_t i = 0; i < surface->triangle_count; i++) {
        const uint32_t region = tracing->regions[i];
        if (region == NONE || widths[region] > wide_enough)
            continue;
        const double width = width_of(surface, i);
        if (width >= widths[region]) {
            widths[region] = width;
            tracing->samples[region] = i;
        }
    }
}

/* Far finer than the floats of the result, however much larger a cutter is. */
static double rounding_step(const struct surface *surface)
{
    double sizes[2] = {0, 0};
    for (int operand = 0; operand < 2; operand++) {
        struct bounds bounds = bounds_empty();
        for (uint32_t i = 0; i < surface->member_count; i++)
            if (surface->members[i].operand == operand)
                bounds = bounds_union(&bounds, &surface->members[i].bounds);
        sizes[operand] = bounds_is_empty(&bounds) ? 1 : vec3_length(bounds_size(&bounds));
    }
    const double size = surface->rule == BOOLEAN_INTERSECTION ? MIN(sizes[0], sizes[1]) : sizes[0];
    return ldexp(1, ilogb(MAX(size * 0x1p-35, 2 * SPACE_STEP)));
}

static void trace_one(void *context, size_t index, struct worker *worker)
{
    const struct tracing *tracing = context;
    const struct sheets *sheets = tracing->sheets;
    if (index >= sheets->count) {
        const size_t region = index - sheets->count;
        tracing->region_stays[region] =
            triangle_stays(tracing->surface, worker, tracing->samples[region]);
        return;
    }
    const uint32_t first = tracing->flats.starts[index];
    trace_sheet(tracing->surface, worker, &tracing->flats.items[first],
                tracing->flats.starts[index + 1] - first, sheets->step, &sheets->items[index]);
}

bool sheets_trace(struct surface *surface, struct sheets *sheets)
{
    struct tracing tracing = {surface, sheets,
                              .regions = list_of_none(surface->arena, surface->triangle_count)};
    number_sheets(surface, &tracing);
    if (!surface_for(surface, surface->member_count, surface->member_count / 64 + 1, join_regions,
                     &tracing))
        return false;
    find_regions(surface, &tracing);
    sheets->step = rounding_step(surface);
    if (!surface_for(surface, (size_t)sheets->count + tracing.region_count, 1, trace_one, &tracing))
        return false;
    surface_end_step(surface);
    sheets->stays = LIST_ROOM(surface->arena, bool, surface->triangle_count);
    for (uint32_t i = 0; i < surface->triangle_count; i++)
        sheets->stays[i] = tracing.regions[i] != NONE && tracing.region_stays[tracing.regions[i]];
    return true;
}
