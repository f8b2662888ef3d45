/* The steps that the commands share, from a file's name to its synthesis. Each reports its own
 * errors. */
#ifndef CORBEL_TUI_CLI_JOB_H
#define CORBEL_TUI_CLI_JOB_H

#include "raster/render.h"
#include "src/graph/root.h"
#include "src/synth/synth.h"
#include "tui/cli/options.h"
#include "tui/cli/report.h"

/* Set `options` and zero the rest. */
struct job {
    const struct options *options;
    struct stop *stop; /* fires on Ctrl-C and at the timeout */
    struct pool *pool;
    struct synth_options synth_options;
    struct program *program;
    struct proc *launch;
    struct tapes *tapes;
    bool shows_mesh; /* the file is a mesh, and the program only loads it */
    struct mesh_files *files;
    struct synthesis *synthesis;
    struct analysis *analysis; /* for the synthesis to fill in, or NULL */
    struct scenery *scenery;
    struct renderer *renderer;
    struct image image;
};

/* Reads a procedure file; "-" is standard input. */
enum status read_source(const char *path, struct text *content);

/* Appends a procedure file that would show a mesh file if it stood beside it. */
void write_mesh_viewer(struct text *out, const char *path, const struct options *options);

/* Reads and checks a file, in place of any that the job had. */
enum status job_check(struct job *job, const char *path);

/* Checks the command's file and compiles its root. */
enum status job_compile(struct job *job, bool model_only);

/* Runs the root, in place of any earlier run. */
enum status job_synthesise(struct job *job, bool profile);

/* The shot that the options ask for, of a model that was synthesised, at this size. */
enum status job_aim(struct job *job, int width, int height, struct shot *shot);

/* Gives that shot the model with its details chosen. */
enum status job_choose(struct job *job, struct shot *shot);

/* Aims and chooses, for a picture that will not be drawn. */
enum status job_choose_for_options(struct job *job);

/* Chooses, and draws into the job's image. */
enum status job_draw(struct job *job, const struct shot *aimed);

/* A fault if some block of the last choice failed. */
enum status job_report_blocks(const struct job *job);

/* Reports why the work was stopped. */
enum status job_stopped(const struct job *job);
void job_free(struct job *job);

struct root_request root_request_of(const struct options *options);

/* Without a pool. */
struct synth_options synth_options_of(const struct options *options);
int threads_of(const struct options *options);

/* In pixels, for a picture that does not go to a terminal. */
void size_of_picture(const struct options *options, int size[2]);

#endif
