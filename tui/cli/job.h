/* One command's use of the engine's pipeline: each step takes what it needs from the options, and
 * prints what the engine said. */
#ifndef CORBEL_TUI_CLI_JOB_H
#define CORBEL_TUI_CLI_JOB_H

#include "src/api/launch.h"
#include "src/api/saving.h"
#include "src/api/viewer.h"
#include "tui/cli/options.h"
#include "tui/cli/report.h"

enum job_goal {
    GOAL_MODEL, /* the output that pictures and meshes show */
    GOAL_OUTLINES,
    GOAL_OUTPUTS,
    GOAL_COSTS, /* every output, with the models and drivers of scenes built along with them */
};

/* Set `options` and zero the rest. */
struct job {
    const struct options *options;
    struct stop *stop; /* fires on Ctrl-C and at the timeout */
    struct pool *pool;
    const struct timeline *timeline; /* if it is traced */
    struct synth_options synth_options;
    const char *path;               /* of the file to compile, if not the first; or NULL */
    const char *const *definitions; /* in place of the options' own, or NULL */
    size_t definition_count;
    bool is_rehearsing;         /* what goes wrong is not said, since it will be met again */
    struct text standard_input; /* once it has been read as a procedure file */

    enum job_goal goal;
    struct program *program;
    const struct proc *launch;
    struct tapes *tapes;
    bool shows_mesh;          /* the file is a mesh, and the program only loads it */
    struct mesh_files *files; /* these two go on from one run to the next */
    struct store *store;
    struct film film;
    struct analysis *analysis; /* for the synthesis to fill in, or NULL */
    struct viewer viewer;
    struct image image;
    struct arena label_arena;
    ARRAY(struct label) labels; /* of --labels */
    struct diagnostics said;    /* by the engine, and not yet printed */
    struct file_list inputs;    /* that have been read so far */
};

/* Reads a procedure file; "-" is standard input. */
enum status read_source(const char *path, struct text *content);

/* Reads and checks a file, in place of any that the job had. */
enum status job_check(struct job *job, const char *path);

/* Checks the command's file and compiles its root. */
enum status job_compile(struct job *job, enum job_goal goal);

/* Readies the film, in place of any earlier run. */
void job_load_film(struct job *job);

enum status job_go_to(struct job *job, double frame);

/* So that the next run is one from nothing. */
void job_forget_results(struct job *job);

/* Runs the root, at the frame of the options. */
enum status job_synthesise(struct job *job, bool profile);

/* Prints what the engine has said, and returns the status for whether it succeeded. */
enum status job_report(struct job *job, bool succeeded);

/* The viewpoint that the options ask for, of a model that was synthesised, at this size. */
enum status job_aim(struct job *job, int width, int height, struct viewpoint *viewpoint);

/* Gives it the model, camera and sun of the film's frame, unless the options have their own. */
enum status job_follow_scene(struct job *job, struct viewpoint *viewpoint);

/* Aims and chooses, for a picture that will not be drawn. */
enum status job_choose_for_options(struct job *job);

/* Chooses, and draws into the job's image. */
enum status job_draw(struct job *job, const struct viewpoint *viewpoint);

/* A fault if some block of the last choice failed. */
enum status job_report_blocks(struct job *job);

/* Whether a mesh file is written under its own name, which is allowed. */
bool job_converts_in_place(const struct job *job);

/* Brings `inputs` up to date, and refuses to go on if an output of the command is one of them or
 * another output. `also` is one more output, or NULL. Call it before writing anything. */
enum status job_check_outputs(struct job *job, const char *also);

/* Reports why the work was stopped. */
enum status job_stopped(struct job *job);
void job_free(struct job *job);

struct root_request root_request_of(const struct options *options);

int threads_of(const struct options *options);

/* In pixels, for a picture that does not go to a terminal. */
void size_of_picture(const struct options *options, int size[2]);

#endif
