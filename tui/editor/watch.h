/* Noticing that files have changed, by looking at each now and then. Unlike the system's
 * notifications, that sees other machines' writes on NFS, and a folder that was made anew. */
#ifndef CORBEL_TUI_EDITOR_WATCH_H
#define CORBEL_TUI_EDITOR_WATCH_H

#include "src/base/array.h"
#include "src/base/map.h"

#include <time.h>

struct watch {
    struct arena arena;
    struct map by_path;
    ARRAY(struct watched *) files;
    time_t began;
    double look_at;
    uint32_t changed; /* the kinds of the files that have; the owner clears it */
};

/* Call it before any of the files is read. */
struct watch watch_begin(void);
void watch_free(struct watch *watch);

/* `kind` is a bit of the owner's choice; a path keeps its first. The file was read some time ago,
 * so it counts as changed if it has since the watch began. It need not exist. */
void watch_add(struct watch *watch, const char *path, uint32_t kind);

/* Looks if it is time. A file is reported once it has stopped changing. */
void watch_look(struct watch *watch, double now);

#endif
