#include "tui/cli/job.h"

#include "src/check/depend.h"
#include "src/io/format.h"
#include "src/os/file.h"
#include "src/os/system.h"
#include "tui/cli/search_path.h"

#include <inttypes.h>
#include <signal.h>

enum { MOST_BLOCK_ERRORS = 5, MOST_TRACED_CHANGES = 1 << 18 };

static struct stop interruption;

static void on_interrupt(int signal_number)
{
    (void)signal_number;
    stop_cancel(&interruption);
}

/* The first signal lets the work end tidily; a second ends the program. */
static void catch_interrupts(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct sigaction before;
        sigaction(signals[i], NULL, &before);
        if (before.sa_handler != SIG_IGN || signals[i] != SIGHUP) /* as under nohup */
            sigaction(signals[i], &action, NULL);
    }
}

struct root_request root_request_of(const struct options *options)
{
    return (struct root_request){options->proc, options->definitions.items,
                                 .definition_count = options->definitions.count};
}

struct synth_options synth_options_of(const struct options *options)
{
    const bool is_auto = options->detail == DETAIL_AUTO;
    return (struct synth_options){
        .memory = options->memory ? options->memory : system_memory() / 2,
        .max_depth = options->max_depth ? options->max_depth : SYNTH_DEFAULT_MAX_DEPTH,
        .world = {options->world.time, .detail = is_auto ? ROOT_BLOCK_SIZE : options->world.detail,
                  .block = vec3_scale(vec3(1, 1, 1), is_auto ? -ROOT_BLOCK_SIZE / 2 : 0)},
        .leaves_details = is_auto || options->has_region};
}

int threads_of(const struct options *options)
{
    return options->threads ? options->threads : system_cores();
}

void size_of_picture(const struct options *options, int size[2])
{
    const int usual[2] = {1280, 800};
    const int cell[2] = {CELL_WIDTH, CELL_HEIGHT};
    for (int i = 0; i < 2; i++) {
        size[i] = options->cells[i] ? options->cells[i] * cell[i] : usual[i];
        size[i] = options->size[i] ? options->size[i] : size[i];
    }
}

enum status read_source(const char *path, struct text *content)
{
    const int error = file_read(strcmp(path, "-") == 0 ? "/dev/stdin" : path, false, content);
    return error ? report_error(STATUS_FAULT, "cannot read '%s': %s", path, file_error(error))
                 : STATUS_OK;
}

void write_mesh_viewer(struct text *out, const char *path, const struct options *options)
{
    const char *name = path + path_folder_length(path);
    text_add(out, "corbel 1\n\nproc main() -> (model: Model) {\n    model = load(");
    text_add_quoted(out, name, strlen(name));
    if (options->up.index != 2 || options->up.negative)
        text_format(out, ", %s%c", options->up.negative ? "-" : "", "XYZ"[options->up.index]);
    text_add(out, ")\n}\n");
}

static void forget_synthesis(struct job *job)
{
    scenery_free(job->scenery);
    job->scenery = NULL;
    film_clear(&job->film);
    mesh_files_free(job->files);

    job->files = NULL;
}

static void forget_program(struct job *job)
{
    forget_synthesis(job);
    tapes_free(job->tapes);
    program_free(job->program);
    job->tapes = NULL;
    job->program = NULL;
}

enum status job_check(struct job *job, const char *path)
{
    forget_program(job);
    struct text content = {0};
    job->shows_mesh = mesh_format_of(path) != MESH_UNKNOWN;
    if (job->shows_mesh)
        write_mesh_viewer(&content, path, job->options);
    enum status status = job->shows_mesh ? STATUS_OK : read_source(path, &content);
    if (status == STATUS_OK) {
        const struct search_path search = library_search_path();
        job->program = program_load(path, text_string(&content), content.length, &search);
        report_diagnostics(&job->program->errors);
        status = job->program->errors.error_count ? STATUS_FAULT : STATUS_OK;
    }
    text_free(&content);
    return status;
}

enum status job_compile(struct job *job, enum job_goal goal)
{
    if (!job->stop && job->options->timeout > 0)
        stop_after(&interruption, job->options->timeout);
    job->stop = &interruption;
    job->goal = goal;

    const enum status status = job_check(job, job->options->words.items[0]);
    if (status != STATUS_OK)
        return status;
    struct root_request request = root_request_of(job->options);
    request.model_only = goal == GOAL_MODEL;
    request.defers_nothing = goal == GOAL_COSTS;
    request.last_definition = job->swept;
    struct diagnostics errors = {0};
    struct proc *root = root_find(job->program, &request, &errors);
    job->launch = root ? root_launch(job->program, root, &request, &errors) : NULL;
    report_diagnostics(&errors);
    diagnostics_free(&errors);
    if (!job->launch)
        return program_main(job->program)->document->procs.count ? STATUS_USAGE : STATUS_FAULT;
    if (synth_options_of(job->options).leaves_details)
        suspend_details(job->program);
    job->tapes = tapes_compile(job->program, job->launch);
    return STATUS_OK;
}

void job_load_film(struct job *job)
{
    if (!job->pool) {
        catch_interrupts();
        job->pool = pool_create(threads_of(job->options));
        job->synth_options = synth_options_of(job->options);
        job->timeline =
            job->options->trace_file ? pool_start_timeline(job->pool, MOST_TRACED_CHANGES) : NULL;
    }
    forget_synthesis(job);
    job->files = mesh_files_new(job->synth_options.memory);
    struct synth_options options = job->synth_options;
    options.pool = job->pool;
    options.files = job->files;
    options.stop = job->stop;
    job->scenery = scenery_new(&options);
    job->film =
        (struct film){job->tapes, .options = {options, .wants_models = job->goal == GOAL_MODEL}};
}

enum status job_report_film(struct job *job)
{
    struct diagnostics *diagnostics = &job->film.diagnostics;
    for (size_t i = 0; job->shows_mesh && i < diagnostics->all.count; i++) {
        diagnostics->all.items[i].at = NOWHERE; /* the user wrote no procedure */
        diagnostics->all.items[i].notes = NULL;
    }
    report_diagnostics(diagnostics);
    return diagnostics->error_count ? STATUS_FAULT : STATUS_OK;
}

enum status job_go_to(struct job *job, double frame)
{
    film_go_to(&job->film, frame);
    return job_report_film(job);
}

enum status job_synthesise(struct job *job, bool profile)
{
    job_load_film(job);
    job->film.options.synth.profile = profile;
    job->film.options.synth.analysis = job->analysis;
    return job_go_to(job, job->options->world.time);
}

enum status job_aim(struct job *job, int width, int height, struct shot *shot)
{
    const struct options *options = job->options;
    const struct part *model = job->film.model;
    if (!model || model->primitives == 0)
        report_warning("the model is empty");
    image_resize(&job->image, width, height);
    *shot = (struct shot){model, framing_camera(&options->framing, model, (double)width / height),
                          options->style, job->stop, .kernels = options->kernels};
    return job_follow_scene(job, shot);
}

enum status job_follow_scene(const struct job *job, struct shot *shot)
{
    const struct framing *framing = &job->options->framing;
    const struct pose *camera = framing_scene_camera(framing, job->film.snapshot);
    if (!camera && framing->camera_name)
        return report_error(STATUS_USAGE, "--camera: no camera named '%s' is among the objects",
                            framing->camera_name);
    if (camera)
        shot->camera = framing_through(framing, camera, job->film.model);
    shot->style.has_sun = job->options->style.has_sun;
    take_scene_sun(&shot->style, job->film.snapshot);
    return STATUS_OK;
}

/* Gives that shot the model with its details chosen. */
static enum status job_choose(struct job *job, struct shot *shot)
{
    if (!job->renderer)
        job->renderer = renderer_new(job->pool);
    job->scenery->inspection = job->options->inspection;
    const struct subject_model subject = {job->film.synthesis, job->tapes, job->film.model,
                                          job->film.time};
    if (!scenery_choose(job->scenery, job->renderer, &subject, shot,
                        (int[]){job->image.width, job->image.height}, INFINITY))
        return job_stopped(job);
    const struct part *model = shot->model;
    if (model->primitives > RENDER_MAX_PRIMITIVES)
        return report_error(STATUS_FAULT,
                            "the model has more than %" PRIu64
                            " primitives, which is too many to draw",
                            RENDER_MAX_PRIMITIVES);
    return STATUS_OK;
}

enum status job_choose_for_options(struct job *job)
{
    struct shot shot;
    int size[2];
    size_of_picture(job->options, size);
    const enum status status = job_aim(job, size[0], size[1], &shot);
    return status == STATUS_OK ? job_choose(job, &shot) : status;
}

enum status job_draw(struct job *job, const struct shot *aimed)
{
    struct shot shot = *aimed;
    const enum status status = job_choose(job, &shot);
    if (status != STATUS_OK)
        return status;
    return scenery_draw(job->scenery, job->renderer, &shot, &job->image) ? STATUS_OK
                                                                         : job_stopped(job);
}

enum status job_report_blocks(const struct job *job)
{
    const sightings *all = &job->scenery->selection.all;
    struct diagnostics errors = {0};
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->failure && count++ < MOST_BLOCK_ERRORS)
            diagnostics_add(&errors, &all->items[i]->failure->failure);
    diagnostics_sort(&errors);
    report_diagnostics(&errors);
    diagnostics_free(&errors);
    return count ? report_error(STATUS_FAULT, "%zu block%s failed to refine", count, plural(count))
                 : STATUS_OK;
}

enum status job_stopped(const struct job *job)
{
    char reason[128];
    return report_error(STATUS_FAULT, "%s", stop_describe(job->stop, reason, sizeof reason));
}

void job_free(struct job *job)
{
    forget_program(job);
    image_free(&job->image);
    renderer_free(job->renderer);
    pool_destroy(job->pool);
}
