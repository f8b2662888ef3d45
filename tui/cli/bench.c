#include "src/base/memory.h"
#include "tui/cli/commands.h"

#include <stdlib.h>

enum { DEFAULT_REPEATS = 9 };

#define DEGREES_A_FRAME 0.1

static int compare_numbers(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

static double median_ms(double *seconds, size_t count)
{
    qsort(seconds, count, sizeof *seconds, compare_numbers);
    return (seconds[(count - 1) / 2] + seconds[count / 2]) * 500;
}

/* The first choice of details builds their blocks, so it counts as synthesis. */
static enum status time_synthesis(struct job *job, double *seconds, size_t count)
{
    enum status status = job_compile(job, GOAL_MODEL);
    for (size_t i = 0; i < count && status == STATUS_OK; i++) {
        const double start = clock_seconds();
        job_forget_results(job);
        status = job_synthesise(job, false);
        if (status == STATUS_OK && part_has_details(job->film.model))
            status = job_choose_for_options(job);
        seconds[i] = clock_seconds() - start;
    }
    return status;
}

static enum status time_drawing(struct job *job, double *seconds, size_t count)
{
    const struct options *options = job->options;
    struct viewpoint viewpoint;
    struct camera *camera = &viewpoint.shot.camera;
    int size[2];
    size_of_picture(options, size);
    enum status status = job_aim(job, size[0], size[1], &viewpoint);
    for (size_t i = 0; i < count && status == STATUS_OK; i++) {
        const double start = clock_seconds();
        status = job_draw(job, &viewpoint);
        seconds[i] = clock_seconds() - start;
        const struct vec3 ahead = vec3_cross(vec3(0, 0, 1), camera_axes(camera).right);
        camera_move(camera, vec3_scale(ahead, options->flight));
        if (options->flight > 0)
            camera_look(camera, DEGREES_A_FRAME, 0);
        else
            camera_orbit(camera, DEGREES_A_FRAME, 0);
    }
    return status;
}

/* A step of the frame brings every object's matrix and model up to date. */
static enum status time_updates(struct job *job, double *seconds, size_t count)
{
    enum status status = STATUS_OK;
    for (size_t i = 0; i < count && status == STATUS_OK; i++) {
        const double start = clock_seconds();
        status = job_go_to(job, job->film.time + 1);
        seconds[i] = clock_seconds() - start;
    }
    return status;
}

enum status run_bench(struct job *job)
{
    const size_t count = job->options->repeat ? (size_t)job->options->repeat : DEFAULT_REPEATS;
    double *seconds = memory_zeroed(3 * count, sizeof *seconds);
    const size_t syntheses = job->options->flight > 0 ? 1 : count;
    enum status status = time_synthesis(job, seconds, syntheses);
    if (status == STATUS_OK)
        status = time_drawing(job, seconds + count, count);
    if (status == STATUS_OK && job->film.scene)
        status = time_updates(job, seconds + 2 * count, count);
    if (status == STATUS_OK) {
        struct text out = {0};
        text_format(&out, "{\"synth_ms\": %.3f, \"raster_ms\": %.3f", median_ms(seconds, syntheses),
                    median_ms(seconds + count, count));
        if (job->options->flight > 0)
            text_format(&out, ", \"raster_p99_ms\": %.3f",
                        1000 * seconds[count + count * 99 / 100]);
        if (job->film.scene)
            text_format(&out, ", \"update_ms\": %.3f", median_ms(seconds + 2 * count, count));
        text_add(&out, "}\n");
        status = write_and_free("-", &out);
    }
    free(seconds);
    return status;
}
