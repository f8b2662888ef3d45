#include "tui/cli/job.h"

#include "src/api/reports.h"
#include "src/io/format.h"
#include "src/os/file.h"
#include "src/os/system.h"
#include "tui/cli/search_path.h"

#include <signal.h>

enum { MOST_TRACED_CHANGES = 1 << 18 };

static struct stop interruption;

static void on_interrupt(int signal_number)
{
    (void)signal_number;
    stop_cancel(&interruption);
}

/* A signal lets the work end tidily, and a second Ctrl-C ends the program. A second SIGTERM does
 * not: `timeout` always sends two, and on NFS that would leave a temporary file. */
static void catch_interrupts(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const struct sigaction action = {.sa_handler = on_interrupt,
                                         .sa_flags = signals[i] == SIGINT ? (int)SA_RESETHAND : 0};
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

int threads_of(const struct options *options)
{
    return options->threads ? options->threads : system_cores();
}

void size_of_picture(const struct options *options, int size[2])
{
    const int usual[2] = {USUAL_WIDTH, USUAL_HEIGHT};
    const int cell[2] = {CELL_WIDTH, CELL_HEIGHT};
    for (int i = 0; i < 2; i++) {
        size[i] = options->cells[i] ? options->cells[i] * cell[i] : usual[i];
        size[i] = options->settings.size[i] ? options->settings.size[i] : size[i];
    }
}

enum status read_source(const char *path, struct text *content)
{
    const int error = file_read(strcmp(path, "-") == 0 ? "/dev/stdin" : path, false, content);
    return error ? report_error(STATUS_FAULT, "cannot read '%s': %s", path, file_error(error))
                 : STATUS_OK;
}

static void forget_synthesis(struct job *job)
{
    viewer_forget(&job->viewer);
    film_clear(&job->film);
}

void job_forget_results(struct job *job)
{
    forget_synthesis(job);
    store_free(job->store);
    mesh_files_free(job->files);
    job->store = NULL;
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

static const char *path_of(const struct job *job)
{
    return job->path ? job->path : job->options->words.items[0];
}

/* Each run of a series checks its file again, and a pipe can be read only once. */
static enum status read_own_source(struct job *job, const char *path, struct text *content)
{
    if (strcmp(path, "-") != 0)
        return read_source(path, content);
    const enum status status =
        job->standard_input.length > 0 ? STATUS_OK : read_source(path, &job->standard_input);
    text_append(content, text_string(&job->standard_input), job->standard_input.length);
    return status;
}

enum status job_check(struct job *job, const char *path)
{
    forget_program(job);
    struct text content = {0};
    job->shows_mesh = mesh_format_of(path) != MESH_UNKNOWN;
    if (job->shows_mesh)
        write_mesh_viewer(&content, path, &job->options->settings);
    enum status status = job->shows_mesh ? STATUS_OK : read_own_source(job, path, &content);
    if (status == STATUS_OK) {
        const struct search_path search = library_search_path();
        job->program = program_load(path, text_string(&content), content.length, &search);
        if (!job->is_rehearsing)
            report_diagnostics(&job->program->errors);
        status = job->program->errors.error_count ? STATUS_FAULT : STATUS_OK;
    }
    text_free(&content);
    return status;
}

enum status job_compile(struct job *job, enum job_goal goal)
{
    if (!job->stop && job->options->settings.timeout > 0)
        stop_after(&interruption, job->options->settings.timeout);
    job->stop = &interruption;
    job->goal = goal;

    const enum status status = job_check(job, path_of(job));
    if (status != STATUS_OK)
        return status;
    struct launch_request request = {
        root_request_of(job->options),
        .leaves_details = settings_synth_options(&job->options->settings).leaves_details};
    request.root.model_only = goal == GOAL_MODEL;
    request.root.outlines_only = goal == GOAL_OUTLINES;
    request.root.defers_nothing = goal == GOAL_COSTS;
    if (job->definitions) {
        request.root.definitions = job->definitions;
        request.root.definition_count = job->definition_count;
    }
    job->tapes = launch_compile(job->program, &request, &job->said);
    if (job_report(job, job->tapes) != STATUS_OK)
        return program_main(job->program)->document->procs.count ? STATUS_USAGE : STATUS_FAULT;
    job->launch = tapes_launch(job->tapes);
    return job_check_outputs(job, NULL);
}

void job_load_film(struct job *job)
{
    if (!job->pool) {
        catch_interrupts();
        job->pool = pool_create(job->analysis ? 1 : threads_of(job->options));
        job->synth_options = settings_synth_options(&job->options->settings);
        job->timeline = job->options->trace_file
                            ? pool_start_timeline(job->pool, MOST_TRACED_CHANGES, true)
                            : NULL;
    }
    forget_synthesis(job);
    /* Mesh files are never dropped one by one, and each run may load others. */
    if (job->files && job->files->budget.total > job->synth_options.reuse)
        job_forget_results(job);
    if (!job->files) {
        job->files = mesh_files_new(job->synth_options.memory);
        job->store = store_new();
    }
    struct synth_options options = job->synth_options;
    options.pool = job->pool;
    options.files = job->files;
    options.store = job->store;
    options.stop = job->stop;
    viewer_open(&job->viewer, &options, NULL);
    job->film.options = (struct scene_options){options, .wants_models = job->goal == GOAL_MODEL};
    film_load(&job->film, job->tapes);
}

enum status job_report(struct job *job, bool succeeded)
{
    if (!job->is_rehearsing)
        report_diagnostics(&job->said);
    diagnostics_free(&job->said);
    return succeeded ? STATUS_OK : STATUS_FAULT;
}

/* Reports what the film's last step said. */
static enum status job_report_film(struct job *job)
{
    struct diagnostics *diagnostics = &job->film.diagnostics;
    if (job->shows_mesh)
        forget_places(diagnostics);
    if (!job->is_rehearsing)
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
    return job_go_to(job, job->options->settings.world.time);
}

enum status job_aim(struct job *job, int width, int height, struct viewpoint *viewpoint)
{
    const struct options *options = job->options;
    const struct part *model = job->film.model;
    if (!model || model->primitives == 0)
        report_warning("the model is empty");
    *viewpoint = settings_viewpoint(&options->settings, job->stop);
    viewpoint->size[0] = width;
    viewpoint->size[1] = height;
    const bool is_aimed =
        viewpoint_aim(viewpoint, &options->settings.framing, job->film.still, &job->said);
    return job_report(job, is_aimed) == STATUS_OK ? STATUS_OK : STATUS_USAGE;
}

enum status job_follow_scene(struct job *job, struct viewpoint *viewpoint)
{
    viewpoint->shot.style.has_sun = job->options->settings.style.has_sun;
    const bool follows =
        viewpoint_follow(viewpoint, &job->options->settings.framing, job->film.still, &job->said);
    return job_report(job, follows) == STATUS_OK ? STATUS_OK : STATUS_USAGE;
}

static bool choose(struct job *job, const struct viewpoint *viewpoint)
{
    struct viewpoint labelled = *viewpoint;
    labelled.figure.plain.labels = job->labels.items;
    labelled.figure.plain.label_count = job->labels.count;
    return viewer_choose(&job->viewer, job->film.still, &labelled, INFINITY, &job->said);
}

enum status job_choose_for_options(struct job *job)
{
    struct viewpoint viewpoint;
    int size[2];
    size_of_picture(job->options, size);
    const enum status status = job_aim(job, size[0], size[1], &viewpoint);
    return status == STATUS_OK ? job_report(job, choose(job, &viewpoint)) : status;
}

enum status job_draw(struct job *job, const struct viewpoint *viewpoint)
{
    return job_report(job,
                      choose(job, viewpoint) && viewer_draw(&job->viewer, &job->image, &job->said));
}

enum status job_report_blocks(struct job *job)
{
    return job_report(job, viewer_check_blocks(&job->viewer, &job->said));
}

bool job_converts_in_place(const struct job *job)
{
    const struct options *options = job->options;
    return job->shows_mesh && options->output &&
           paths_are_same_name(options->output, options->words.items[0]);
}

static void list_inputs(struct job *job)
{
    const char *own = path_of(job);
    if (!job->shows_mesh) {
        file_list_add(&job->inputs, strcmp(own, "-") == 0 ? "/dev/stdin" : own);
        file_list_add_program(&job->inputs, job->program);
    }
    if (job->film.tapes)
        film_list_files(&job->film, &job->inputs);
}

enum status job_check_outputs(struct job *job, const char *also)
{
    const struct options *options = job->options;
    const char *const outputs[] = {options->output,          also,
                                   options->dependency_file, options->tree_file,
                                   options->trace_file,      options->camera_file};
    list_inputs(job);
    struct file_list earlier = {0};
    enum status status = STATUS_OK;
    for (size_t i = 0; i < COUNT_OF(outputs) && status == STATUS_OK; i++) {
        const char *path = outputs[i];
        if (!path || strcmp(path, "-") == 0)
            continue;
        const bool may_replace = i < 2 && job_converts_in_place(job);
        const char *twin = file_list_find(&earlier, path);
        if (twin)
            status = report_error(STATUS_FAULT, "two outputs would go to one file: '%s' and '%s'",
                                  twin, path);
        else if (!may_replace)
            status = job_report(job, spares_inputs(path, &job->inputs, &job->said));
        file_list_add(&earlier, path);
    }
    file_list_free(&earlier);
    return status;
}

enum status job_stopped(struct job *job)
{
    return job_report(job, report_stop(&job->said, job->stop));
}

void job_free(struct job *job)
{
    forget_program(job);
    job_forget_results(job);
    diagnostics_free(&job->said);
    file_list_free(&job->inputs);
    image_free(&job->image);
    arena_free(&job->label_arena);
    text_free(&job->standard_input);
    viewer_free(&job->viewer);
    pool_destroy(job->pool);
}
