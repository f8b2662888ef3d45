/* Runs of pictures: over frames, around the model, over the values of inputs, or of several files.
 */
#ifndef CORBEL_TUI_CLI_SERIES_H
#define CORBEL_TUI_CLI_SERIES_H

#include "tui/cli/variants.h"

struct series {
    struct job *job;
    struct frame_range values; /* frames or degrees */
    struct variants variants;  /* otherwise */
    size_t count;
    struct viewpoint viewpoint; /* its camera is the same whichever pictures are drawn */
    enum status worst;          /* of the runs that have failed without ending it */
};

bool options_ask_for_series(const struct options *options);

/* For a job that has not been compiled. Call series_close whatever comes of it. */
enum status series_open(struct series *series, struct job *job);

/* Chooses the camera for pictures of this size. The style is the caller's to change. */
enum status series_aim(struct series *series, int width, int height);

/* Draws one into the job's image. */
enum status series_draw(struct series *series, size_t index);

/* After one has failed. False if that ends the series. */
bool series_goes_on(struct series *series, size_t index, enum status status);

/* Draws all of them, with labels, side by side. The caller has aimed at the size of one. */
enum status series_draw_sheet(struct series *series, const int size[2]);

/* The size of each picture on a sheet. */
void series_cell_size(const struct series *series, const int size[2], int cell[2]);

/* What goes into a picture's file name: its frame if those are whole, and else its place from 1. */
int64_t series_number(const struct series *series, size_t index);

void series_close(struct series *series);

#endif
