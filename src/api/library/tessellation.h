/* A still as a host's meshes, instances and objects. A model that the last still had too keeps its
 * meshes, so that a step in time costs only what it changes. */
#ifndef CORBEL_API_LIBRARY_TESSELLATION_H
#define CORBEL_API_LIBRARY_TESSELLATION_H

#include "src/api/library/mesh_set.h"
#include "src/api/still.h"
#include "src/base/hash_map.h"

/* A zeroed one is empty. */
struct tessellation {
    bool is_whole; /* otherwise the three lists are not to be read */
    struct arena arena;
    ARRAY(const corbel_mesh *) meshes;
    ARRAY(corbel_instance) instances;
    ARRAY(corbel_object) objects;

    ARRAY(struct kept_set *) sets;
    struct album album;
    struct hash_map sets_by_model;
    struct still *source; /* held, so that no other model comes to have the address of one here */
    struct budget budget;
    uint64_t last_id;
};

struct tessellation_request {
    struct still *still;
    const struct part *model; /* the still's, or a choice of its details */
    size_t most_bytes;
    struct stop *stop;
};

/* Drops the three lists. */
void tessellation_empty(struct tessellation *tessellation);

/* Fills an empty one. False after an error. */
bool tessellate(struct tessellation *tessellation, const struct tessellation_request *request,
                struct diagnostics *errors);

/* Lets go of the still. The lists stay, but their meshes will not be used again. */
void tessellation_forget_source(struct tessellation *tessellation);

void tessellation_free(struct tessellation *tessellation);

#endif
