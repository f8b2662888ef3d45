#include "raster/occlusion.h"

#include "src/base/maths.h"
#include "src/base/memory.h"

#include <stdlib.h>

/* Each sample of a 4 by 4 patch looks in other directions, and smoothing averages over a patch. */
enum { TAPS = 16, PATCH = 4, ROWS_AT_ONCE = 16 };

/* How far a sample looks, as a share of the picture's size. */
#define REACH 0.085

struct tap {
    int x;
    int y;
};

struct job {
    struct occlusion *occlusion;
    struct stop *stop;
    void (*do_row)(const struct job *job, int y);
    float reach; /* in samples */
    struct tap taps[PATCH * PATCH][TAPS];
};

/* A spiral by the golden angle, denser near its middle so that small creases show too. */
static void lay_out_taps(struct job *job)
{
    static const uint8_t scattered[PATCH * PATCH] = {0, 8,  2, 10, 12, 4, 14, 6,
                                                     3, 11, 1, 9,  15, 7, 13, 5};
    for (int cell = 0; cell < PATCH * PATCH; cell++) {
        for (int i = 0; i < TAPS; i++) {
            const double share = (i + (scattered[cell] + 0.5) / (PATCH * PATCH)) / TAPS;
            const double radius = 1.2 + job->reach * share * (0.15 + 0.85 * share);
            const struct sine_cosine angle =
                maths_sine_cosine(137.508 * i + 157.5 * scattered[cell]);
            job->taps[cell][i] =
                (struct tap){(int)round(radius * angle.cosine), (int)round(radius * angle.sine)};
        }
    }
}

/* Works along the camera's axes, in which a neighbour's position costs two multiplications. */
static float openness_at(const struct job *job, int x, int y)
{
    const struct survey *survey = job->occlusion->survey;
    const struct view *view = &survey->view;
    const float distance = survey->distances[survey_index(survey, x, y)];
    if (distance == INFINITY)
        return 1;
    const struct vec3f world = survey->normals[survey_index(survey, x, y)];
    const struct vec3f normal =
        vec3f(vec3f_dot(world, vec3f_of(view->axes.right)),
              vec3f_dot(world, vec3f_of(view->axes.down)), vec3f_dot(world, survey->rays.forward));
    const float per_sample = (float)(1 / view->focal);
    const float from_x = (float)x + 0.5F - (float)view->centre_x;
    const float from_y = (float)y + 0.5F - (float)view->centre_y;
    const float size = view->orthographic ? per_sample : per_sample * distance;
    const float falloff = 1 / (4 * job->reach * job->reach * size * size);

    const struct tap *taps = job->taps[y % PATCH * PATCH + x % PATCH];
    float blocked = 0;
    for (int i = 0; i < TAPS; i++) {
        const int tap_x = CLAMP(x + taps[i].x, 0, view->width - 1);
        const int tap_y = CLAMP(y + taps[i].y, 0, view->height - 1);
        const float other = survey->distances[survey_index(survey, tap_x, tap_y)];
        const float other_size = view->orthographic ? per_sample : per_sample * other;
        const struct vec3f step =
            vec3f((from_x + (float)(tap_x - x)) * other_size - from_x * size,
                  (from_y + (float)(tap_y - y)) * other_size - from_y * size, other - distance);
        const float square = vec3f_dot(step, step);
        const float elevation = vec3f_dot(step, normal) / sqrtf(square);
        blocked += saturate(elevation - 0.08F) * saturate(1 - square * falloff);
    }
    return saturate(1 - blocked * (2.1F / TAPS));
}

static void measure_row(const struct job *job, int y)
{
    const struct survey *survey = job->occlusion->survey;
    for (int x = 0; x < survey->view.width; x++)
        job->occlusion->openness[survey_index(survey, x, y)] = openness_at(job, x, y);
}

/* How far a sample of the survey can stand in for a surface at this distance with this normal. */
static inline float likeness(const struct survey *survey, size_t index, float distance,
                             struct vec3f normal, float per_distance)
{
    const float facing = saturate(vec3f_dot(survey->normals[index], normal) * 4 - 3);
    return facing * saturate(1 - fabsf(survey->distances[index] - distance) * per_distance);
}

/* The inverse of the step in distance beyond which two samples are on different surfaces. */
static float step_tolerance(const struct survey *survey, float distance)
{
    return (float)survey->view.focal / (12 * (survey->view.orthographic ? 1 : distance));
}

static void smooth_row(const struct job *job, int y, const float *from, float *to, struct tap way)
{
    static const float weights[PATCH + 1] = {0.5F, 1, 1, 1, 0.5F};
    const struct survey *survey = job->occlusion->survey;
    for (int x = 0; x < survey->view.width; x++) {
        const size_t index = survey_index(survey, x, y);
        const float distance = survey->distances[index];
        const float tolerance = step_tolerance(survey, distance);
        float total = 1e-6F * from[index];
        float total_weight = 1e-6F;
        for (int i = 0; i <= PATCH; i++) {
            const size_t other =
                survey_index(survey, CLAMP(x + (i - PATCH / 2) * way.x, 0, survey->view.width - 1),
                             CLAMP(y + (i - PATCH / 2) * way.y, 0, survey->view.height - 1));
            const float weight =
                weights[i] * likeness(survey, other, distance, survey->normals[index], tolerance);
            total += weight * from[other];
            total_weight += weight;
        }
        to[index] = total / total_weight;
    }
}

static void measure_and_smooth_across(const struct job *job, int y)
{
    measure_row(job, y);
    smooth_row(job, y, job->occlusion->openness, job->occlusion->rough, (struct tap){1, 0});
}

static void smooth_down(const struct job *job, int y)
{
    smooth_row(job, y, job->occlusion->rough, job->occlusion->openness, (struct tap){0, 1});
}

static void do_rows(void *context, size_t index, int thread)
{
    (void)thread;
    const struct job *job = context;
    const int first = (int)index * ROWS_AT_ONCE;
    if (stop_requested(job->stop))
        return;
    for (int y = first; y < MIN(first + ROWS_AT_ONCE, job->occlusion->survey->view.height); y++)
        job->do_row(job, y);
}

void occlusion_compute(struct occlusion *occlusion, const struct survey *survey, struct pool *pool,
                       struct stop *stop)
{
    const size_t count = survey_index(survey, 0, survey->view.height);
    occlusion->survey = survey;
    occlusion->openness = memory_resize(occlusion->openness, count, sizeof(float));
    occlusion->rough = memory_resize(occlusion->rough, count, sizeof(float));
    struct job job = {occlusion, stop, measure_and_smooth_across,
                      .reach = (float)(REACH * sqrt((double)count))};
    lay_out_taps(&job);
    const size_t bands = (size_t)(survey->view.height + ROWS_AT_ONCE - 1) / ROWS_AT_ONCE;
    pool_for(pool, bands, do_rows, &job);
    job.do_row = smooth_down;
    pool_for(pool, bands, do_rows, &job);
}

void occlusion_free(struct occlusion *occlusion)
{
    free(occlusion->openness);
    free(occlusion->rough);
}

float occlusion_at(const struct occlusion *occlusion, float x, float y, float distance,
                   struct vec3f normal)
{
    const struct survey *survey = occlusion->survey;
    const float at_x = x * survey->per_pixel + 0.5F;
    const float at_y = y * survey->per_pixel + 0.5F;
    const int right = (int)at_x;
    const int below = (int)at_y;
    const int columns[2] = {MAX(right - 1, 0), MIN(right, survey->view.width - 1)};
    const int rows[2] = {MAX(below - 1, 0), MIN(below, survey->view.height - 1)};
    const float across[2] = {1.05F - (at_x - (float)right), 0.05F + (at_x - (float)right)};
    const float down[2] = {1.05F - (at_y - (float)below), 0.05F + (at_y - (float)below)};
    const float tolerance = step_tolerance(survey, distance);
    float total = 0;
    float total_weight = 0;
    for (int i = 0; i < 4; i++) {
        const size_t index = survey_index(survey, columns[i % 2], rows[i / 2]);
        const float weight = across[i % 2] * down[i / 2] *
                             (likeness(survey, index, distance, normal, tolerance) + 1e-3F);
        total += weight * occlusion->openness[index];
        total_weight += weight;
    }
    return total / total_weight;
}
