/* Sampling a scene's objects over time, for a mesh file. */
#ifndef CORBEL_API_RECORDING_H
#define CORBEL_API_RECORDING_H

#include "src/api/film.h"
#include "src/io/export.h"

/* Set the first five and zero the rest. */
struct recording {
    struct film *film; /* of a scene, at the frame that gives the objects and their models */
    struct frame_range frames;
    double frames_per_second;
    void (*progress)(void *context, double share);
    void *context;

    struct arena arena;
    struct export_scene scene; /* refers to the film, which is back at its frame */
    bool has_changing_models;  /* or objects that come and go, which it leaves out */
};

/* False after an error, which is among the film's diagnostics. */
bool recording_run(struct recording *recording);

#endif
