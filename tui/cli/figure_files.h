/* The files that go with a figure: its labels, and its camera. */
#ifndef CORBEL_TUI_CLI_FIGURE_FILES_H
#define CORBEL_TUI_CLI_FIGURE_FILES_H

#include "tui/cli/job.h"

/* Gives the job the labels of --labels, if there is that option. */
enum status read_labels(struct job *job);

/* Of the last picture, for --camera-json. */
enum status write_camera(struct job *job);

#endif
