#include "src/io/sketch.h"

#include "src/io/plain_lines.h"

/* The longer time is for a disk so slow that there are not yet enough points. */
#define USUAL_SECONDS 0.15
#define MOST_SECONDS 1.5

/* Its multiples, less their whole parts, are evenly spread however many are taken. */
#define GOLDEN_SECTION 0.6180339887498949

enum {
    MOST_SAMPLES = 65536,
    ENOUGH_POINTS = 8192,
    SAMPLES_BETWEEN_CLOCKS = 64,
    WINDOW_BYTES = 512,
    MOST_LINES = 6, /* from one vertex to the next in a text STL */
    MOST_NUMBERS = 64,
    MOST_CELLS = 128, /* along an axis */
    LEAST_CELLS = 8,
    POINTS_A_CELL = 4, /* with fewer, the surface has many holes */
};

static bool sample_record(const struct input_file *file, const struct point_layout *layout,
                          double fraction, struct vec3 *point)
{
    char record[WINDOW_BYTES];
    const size_t at = layout->first + (size_t)(fraction * (double)layout->count) * layout->stride;
    if (layout->stride > sizeof record || at > file->length - layout->stride ||
        input_file_read(file, at, layout->stride, record))
        return false;
    for (int i = 0; i < 3; i++)
        point->at[i] = float_at(record + layout->places[i], layout->bytes[i], layout->big_endian);
    return true;
}

/* Without a label, a row of whole numbers that starts with how many follow is a face. */
static bool is_point(const struct point_layout *layout, const struct plain_line *line)
{
    if (!line_has_label(line, layout->label) || line->count < 3)
        return false;
    return line->label_length > 0 ||
           (line->count == layout->numbers &&
            !(line->are_whole && line->numbers[0] >= 3 && line->numbers[0] < line->count));
}

static bool sample_line(const struct input_file *file, const struct point_layout *layout,
                        double fraction, struct vec3 *point)
{
    char window[WINDOW_BYTES + 1];
    const size_t at = layout->first + (size_t)(fraction * (double)(file->length - layout->first));
    const size_t length = MIN(file->length - at, WINDOW_BYTES);
    if (input_file_read(file, at, length, window))
        return false;
    window[length] = '\0';
    const char *text = window;
    for (int lines = 0; lines < MOST_LINES && *text; lines++) {
        text += strcspn(text, "\r\n");
        text += strspn(text, "\r\n \t");
        double numbers[MOST_NUMBERS];
        struct plain_line line;
        if (plain_line_parse(&line, text, numbers, MOST_NUMBERS) && is_point(layout, &line)) {
            for (int i = 0; i < 3; i++)
                point->at[i] = numbers[layout->places[i]];
            return true;
        }
    }
    return false;
}

static struct bounds take_sample(struct mesh_reading *reading, const struct point_layout *layout)
{
    struct bounds bounds = bounds_empty();
    const double start = clock_seconds();
    for (int i = 0; i < MOST_SAMPLES; i++) {
        const double allowed =
            reading->mesh.points.count < ENOUGH_POINTS ? MOST_SECONDS : USUAL_SECONDS;
        if (i % SAMPLES_BETWEEN_CLOCKS == 0 &&
            (clock_seconds() > start + allowed || stop_requested(reading->crew.stop)))
            break;
        const double fraction = i * GOLDEN_SECTION - floor(i * GOLDEN_SECTION);
        struct vec3 point;
        const bool is_found = layout->stride
                                  ? sample_record(reading->file, layout, fraction, &point)
                                  : sample_line(reading->file, layout, fraction, &point);
        if (is_found && is_within_reach(point)) {
            mesh_add_point(&reading->mesh, point);
            bounds_include(&bounds, point);
        }
    }
    return bounds;
}

struct grid {
    struct vec3 low;
    struct vec3 cell; /* the size of one */
    size_t counts[3];
    bool *is_filled; /* by cell, with X running fastest */
    size_t filled;
};

/* It fits the bounds exactly, with so many cells along their longest side. */
static struct grid fill_grid(const struct mesh *mesh, const struct bounds *bounds, int cells)
{
    const struct vec3 size = bounds_size(bounds);
    const double longest = fmax(fmax(size.x, size.y), size.z);
    struct grid grid = {.low = bounds->low};
    for (int axis = 0; axis < 3; axis++) {
        const double side = fmax(size.at[axis], longest / 1e6);
        grid.counts[axis] = (size_t)ceil(side / longest * cells);
        grid.cell.at[axis] = side / (double)grid.counts[axis];
    }
    grid.is_filled =
        ARENA_ARRAY(mesh->arena, bool, grid.counts[0] * grid.counts[1] * grid.counts[2]);
    for (size_t i = 0; i < mesh->points.count; i++) {
        const struct vec3 offset = vec3_subtract(mesh->points.items[i], grid.low);
        size_t cell = 0;
        for (int axis = 2; axis >= 0; axis--)
            cell = cell * grid.counts[axis] +
                   MIN((size_t)(offset.at[axis] / grid.cell.at[axis]), grid.counts[axis] - 1);
        grid.filled += !grid.is_filled[cell];
        grid.is_filled[cell] = true;
    }
    return grid;
}

static void add_box(struct model_joiner *joiner, const struct grid *grid, size_t cell)
{
    struct primitive box = {.origin = grid->low, .shape = SHAPE_BOX};
    for (int axis = 0; axis < 3; axis++) {
        box.origin.at[axis] += (double)(cell % grid->counts[axis]) * grid->cell.at[axis];
        box.edges[axis][axis] = (float)grid->cell.at[axis];
        cell /= grid->counts[axis];
    }
    const struct bounds bounds = {box.origin, vec3_add(box.origin, grid->cell)};
    struct model model;
    *model_begin(joiner->geometry, &model, &bounds) = box;
    model_joiner_add(joiner, &model);
}

void sketch_points(struct mesh_reading *reading, const struct point_layout *layout)
{
    const struct mesh *mesh = &reading->mesh;
    const struct bounds bounds = take_sample(reading, layout);
    if (bounds_is_empty(&bounds) || vec3_length(bounds_size(&bounds)) < 1 / GEOMETRY_MAX_REACH)
        return;
    int cells = MOST_CELLS;
    struct grid grid = fill_grid(mesh, &bounds, cells);
    while (cells > LEAST_CELLS && grid.filled * POINTS_A_CELL > mesh->points.count) {
        cells -= cells / 4;
        grid = fill_grid(mesh, &bounds, cells);
    }
    for (size_t i = 0; i < grid.counts[0] * grid.counts[1] * grid.counts[2]; i++)
        if (grid.is_filled[i])
            add_box(&reading->placed, &grid, i);
}
