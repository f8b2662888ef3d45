/* Kernels for ambient occlusion. See lanes.h for how it is included. */
#ifndef CORBEL_RASTER_KERNELS_OPENNESS_H
#define CORBEL_RASTER_KERNELS_OPENNESS_H

#include "raster/kernels/spots.h"
#include "raster/light/occlusion.h"

/* The sine of the angle under which a neighbour hides nothing. */
#define LEAST_ELEVATION 0.08F

/* The survey's columns from `x` on that are of its phase. */
ALWAYS_INLINE floats columns_from(int x)
{
    return CONVERT_LANES(lane_numbers() * SURVEY_PHASES + x, floats);
}

ALWAYS_INLINE struct vectors normals_at(const struct survey *survey, size_t index)
{
    return (struct vectors){load(survey->normals[0] + index), load(survey->normals[1] + index),
                            load(survey->normals[2] + index)};
}

/* Works along the camera's axes, in which a neighbour's position costs two multiplications. */
ALWAYS_INLINE floats measure_lanes(const struct occlusion *occlusion, int x, int y)
{
    const struct survey *survey = occlusion->survey;
    const struct view *view = &survey->view;
    const floats distance = load(survey->distances + survey_index(survey, x, y));
    const struct vectors world = normals_at(survey, survey_index(survey, x, y));
    const struct vectors normal = {along(world, vec3f_of(view->axes.right)),
                                   along(world, vec3f_of(view->axes.down)),
                                   along(world, survey->rays.forward)};
    const float per_sample = (float)(1 / view->focal);
    const float to_x = 0.5F - (float)view->centre_x;
    const float to_y = 0.5F - (float)view->centre_y;
    const floats columns = columns_from(x);
    const floats size = view->orthographic ? every(per_sample) : per_sample * distance;
    const floats own_x = (columns + to_x) * size;
    const floats own_y = ((float)y + to_y) * size;
    const floats falloff = 1 / (4 * survey->reach * survey->reach * size * size);
    const struct tap *taps = occlusion->taps[y % SURVEY_PHASES][x % SURVEY_PHASES];
    floats squares[OCCLUSION_TAPS];
    floats heights[OCCLUSION_TAPS]; /* over its plane */
    mask may_block = lanes_negative(every_int(0));
    for (int i = 0; i < OCCLUSION_TAPS; i++) {
        const struct tap tap = taps[i];
        const floats tap_x = lanes_clamp(columns + (float)tap.x, 0, (float)view->width - 1);
        const int tap_y = CLAMP(y + tap.y, 0, view->height - 1);
        const floats other = load(survey->distances + survey_index(survey, x + tap.x, tap_y));
        const floats other_size = view->orthographic ? every(per_sample) : per_sample * other;
        const struct vectors step = {(tap_x + to_x) * other_size - own_x,
                                     ((float)tap_y + to_y) * other_size - own_y, other - distance};
        squares[i] = dot(step, step);
        heights[i] = dot(step, normal);
        may_block |= lanes_less(squares[i] * (0.9F * LEAST_ELEVATION * LEAST_ELEVATION),
                                heights[i] * lanes_abs(heights[i]));
    }
    if (!mask_bits(may_block))
        return every(1);
    floats blocked = every(0);
    for (int i = 0; i < OCCLUSION_TAPS; i++) {
        const floats elevation = heights[i] / lanes_sqrt(squares[i]);
        blocked +=
            lanes_saturate(elevation - LEAST_ELEVATION) * lanes_saturate(1 - squares[i] * falloff);
    }
    return lanes_saturate(1 - blocked * (2.1F / OCCLUSION_TAPS));
}

/* The inverse of the step in distance beyond which two samples are on different surfaces. */
ALWAYS_INLINE floats step_tolerance(const struct survey *survey, floats distance)
{
    return (float)survey->view.focal / 12 / (survey->view.orthographic ? every(1) : distance);
}

/* How far one point can stand in for another, by the cosine between their normals. */
ALWAYS_INLINE floats likeness(floats cosine, floats step, floats tolerance)
{
    return lanes_saturate(cosine * 4 - 3) * lanes_saturate(1 - lanes_abs(step) * tolerance);
}

/* Averages over one period of the phases, along a row or a column. */
ALWAYS_INLINE floats smooth_lanes(const struct survey *survey, const float *from, int x, int y,
                                  struct tap way)
{
    const size_t index = survey_index(survey, x, y);
    size_t others[5];
    mask inside[5];
    floats least = every(1);
    UNROLLED_FOR (int i = -2; i <= 2; i++) {
        const floats column = columns_from(x + i * way.x);
        inside[i + 2] =
            lanes_less(every(-1), column) & lanes_less(column, every((float)survey->view.width));
        others[i + 2] =
            survey_index(survey, x + i * way.x, CLAMP(y + i * way.y, 0, survey->view.height - 1));
        least = choose(inside[i + 2], lanes_min(least, load(from + others[i + 2])), least);
    }
    if (!mask_bits(lanes_less(least, every(1))))
        return least;
    const floats distance = load(survey->distances + index);
    const struct vectors normal = normals_at(survey, index);
    const floats tolerance = step_tolerance(survey, distance);
    floats total = load(from + index);
    floats total_weight = every(1);
    UNROLLED_FOR (int i = -2; i <= 2; i++) {
        if (i == 0)
            continue;
        const size_t other = others[i + 2];
        const floats weight =
            (i % 2 ? 1 : 0.5F) * likeness(dot(normals_at(survey, other), normal),
                                          load(survey->distances + other) - distance, tolerance);
        total += choose(inside[i + 2], weight * load(from + other), every(0));
        total_weight += choose(inside[i + 2], weight, every(0));
    }
    return total / total_weight;
}

ALWAYS_INLINE bool may_be_shaded(const struct occlusion *occlusion, int x, int y)
{
    const int32_t *columns = occlusion->shaded[y / SURVEY_SQUARE];
    return x + LANES * SURVEY_PHASES > columns[0] && x < columns[1];
}

static void measure_openness(const struct occlusion *occlusion, int y)
{
    const struct survey *survey = occlusion->survey;
    float *rough = occlusion->rough;
    for (int phase = 0; phase < SURVEY_PHASES; phase++)
        for (int x = phase; x < survey->view.width; x += LANES * SURVEY_PHASES)
            store(occlusion->measured + survey_index(survey, x, y),
                  may_be_shaded(occlusion, x, y) ? measure_lanes(occlusion, x, y) : every(1));
    for (int phase = 0; phase < SURVEY_PHASES; phase++)
        for (int x = phase; x < survey->view.width; x += LANES * SURVEY_PHASES)
            store(rough + survey_index(survey, x, y),
                  may_be_shaded(occlusion, x, y)
                      ? smooth_lanes(survey, occlusion->measured, x, y, (struct tap){1, 0})
                      : every(1));
}

ALWAYS_INLINE floats normal_byte(floats part)
{
    return lanes_clamp(part * 127 + 127, 0, 254);
}

static void finish_openness(const struct occlusion *occlusion, int y)
{
    const struct survey *survey = occlusion->survey;
    const int width = survey->view.width;
    struct sky_sample *row = occlusion->samples + (size_t)y * occlusion->row_samples;
    for (int phase = 0; phase < SURVEY_PHASES; phase++) {
        for (int x = phase; x < width; x += LANES * SURVEY_PHASES) {
            const size_t index = survey_index(survey, x, y);
            const struct vectors normal = normals_at(survey, index);
            const floats openness = may_be_shaded(occlusion, x, y)
                                        ? lanes_saturate(smooth_lanes(survey, occlusion->rough, x,
                                                                      y, (struct tap){0, 1}))
                                        : every(1);
            int32_t packed[LANES];
            store_ints(packed, pack_bytes(normal_byte(normal.x), normal_byte(normal.y),
                                          normal_byte(normal.z), 255 - 255 * openness));
            UNROLLED_FOR (int i = 0; i < LANES; i++)
                row[x + i * SURVEY_PHASES] =
                    (struct sky_sample){survey->distances[index + (size_t)i], packed[i]};
        }
    }
    row[width] = row[width - 1];
}

/* For spots at these positions in the picture's pixels. */
ALWAYS_INLINE floats openness_at(const struct occlusion *occlusion, floats x, floats y,
                                 const struct spots *spots)
{
    const struct survey *survey = occlusion->survey;
    const float last_row = (float)survey->view.height - 1;
    const floats at_x = lanes_clamp(x * survey->per_pixel - ((float)survey->left + 0.5F), 0,
                                    (float)survey->view.width - 1);
    const floats at_y =
        lanes_clamp(y * survey->per_pixel - ((float)survey->top + 0.5F), 0, last_row);
    const ints left = CONVERT_LANES(at_x, ints);
    const ints rows[2] = {CONVERT_LANES(at_y, ints),
                          CONVERT_LANES(lanes_min(at_y + 1, every(last_row)), ints)};
    floats pairs[2][4];
    UNROLLED_FOR (int i = 0; i < 2; i++)
        gather_quads(occlusion->samples, (rows[i] * (int32_t)occlusion->row_samples + left) * 2,
                     pairs[i]);
    const ints any =
        bits_of(pairs[0][1]) | bits_of(pairs[0][3]) | bits_of(pairs[1][1]) | bits_of(pairs[1][3]);
    if (!mask_bits(lanes_less(every(0), byte_of(any, 3))))
        return every(1);

    const floats past_x = at_x - CONVERT_LANES(left, floats);
    const floats past_y = at_y - CONVERT_LANES(rows[0], floats);
    const floats across[2] = {1.05F - past_x, 0.05F + past_x};
    const floats down[2] = {1.05F - past_y, 0.05F + past_y};
    const floats tolerance = step_tolerance(survey, spots->distance);
    const struct vectors per_byte = scaled(spots->normal, every(1.0F / 127));
    const floats bias = spots->normal.x + spots->normal.y + spots->normal.z;
    floats blocked = every(0);
    floats total_weight = every(0);
    UNROLLED_FOR (int i = 0; i < 4; i++) {
        const floats *sample = &pairs[i / 2][i % 2 * 2];
        const ints packed = bits_of(sample[1]);
        const floats cosine =
            dot((struct vectors){byte_of(packed, 0), byte_of(packed, 1), byte_of(packed, 2)},
                per_byte) -
            bias;
        const floats weight = across[i % 2] * down[i / 2] *
                              (likeness(cosine, sample[0] - spots->distance, tolerance) + 1e-3F);
        blocked += weight * byte_of(packed, 3);
        total_weight += weight;
    }
    return 1 - blocked / (255 * total_weight);
}

#endif
