/* The drawing thread's tasks: a picture for the terminal, or a file. */
#ifndef CORBEL_TUI_EDITOR_WORK_DRAWING_H
#define CORBEL_TUI_EDITOR_WORK_DRAWING_H

#include "src/api/viewer.h"
#include "src/vm/lookout.h"
#include "tui/editor/work/build.h"
#include "tui/editor/work/findings.h"
#include "tui/term/picture.h"

/* What a picture shows. Whoever has one holds its builds. */
struct subject {
    struct build *build;      /* the model's */
    struct build *values;     /* that of the next two */
    const struct part *model; /* each may be NULL */
    const struct part *outlined;
    const struct part *marks;
    bool is_marks;  /* the model is only frames drawn as wires */
    bool is_sketch; /* it stands in for one that is loading */
};

enum drawing_purpose { DRAW_FOR_TERMINAL, DRAW_TO_PNG, DRAW_TO_MESH };

/* One lasts, so that its memory serves picture after picture. */
struct drawing_task {
    struct background_task task;
    enum drawing_purpose purpose;
    struct subject subject;
    struct viewpoint viewpoint;
    struct picture_form form;
    bool reuses_scene; /* only what is laid over it has changed */
    bool has_crosshair;
    double crosshair[2]; /* in fractions of the picture */
    const char *path;
    struct file_list inputs;    /* which that file must not replace */
    double seconds_for_details; /* may be infinite */

    bool finished;
    struct picture picture;
    size_t cost;
    struct findings findings;
    struct diagnostics said; /* why there is no picture or file, or what a file lacks */
    struct file_list files;  /* that details have loaded */

    const struct block_cache *cache; /* the viewer's, for the editor's thread to watch */
    struct lookout lookout;          /* the same */
    struct viewer viewer;
    struct viewer outline_viewer;
    struct image scene;
    struct image image;
    struct image scratch;
};

/* For tasks on this pool. */
void drawing_open(struct drawing_task *drawing, const struct editor_settings *settings,
                  struct pool *pool);
void drawing_free(struct drawing_task *drawing);

#endif
