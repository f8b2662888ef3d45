/* What a selection holds, by the nodes of its octree. */
#ifndef CORBEL_DETAIL_CENSUS_H
#define CORBEL_DETAIL_CENSUS_H

#include "src/detail/selection.h"

extern const char *const sighting_state_names[SIGHTING_STATES];

/* Tier 0 is the cube that the whole model belongs to, and each tier halves it. */
int selection_top_level(const struct selection *selection);

static inline struct octant sighting_octant(const struct sighting *sighting)
{
    return octant_of(&sighting->bounds);
}

/* What it cost: the run that failed, if one did, and not what stands in for that. */
struct tally sighting_tally(const struct sighting *sighting);

/* Of its own geometry. */
uint64_t sighting_triangles(const struct sighting *sighting);

/* What the models in a node, and in those below it, come to. */
struct census {
    struct octant node;
    uint64_t models;
    uint64_t own_models;
    uint64_t triangles;
    uint64_t bytes;
    double seconds;
    const struct sighting *first_failed; /* or NULL */
};

typedef ARRAY(struct census) censuses;

/* With NULL, of everything. */
struct census census_of(const struct selection *selection, const struct octant *node);

/* Of each node at a level that has models in or below it. Release the items with free(). */
censuses census_at_level(const struct selection *selection, int level);

/* A node's own models are numbered from 1, in the order in which they were resolved. */
const struct sighting *model_of_node(const struct selection *selection, struct octant node,
                                     uint64_t number);

uint64_t number_in_node(const struct selection *selection, const struct sighting *sighting);

/* Appends the node as TIER,X,Y,Z. */
void add_node_name(struct text *out, const struct selection *selection, struct octant node);
void add_census(struct text *out, const struct census *census);

/* Appends the --node and --model that name a sighting. */
void add_model_options(struct text *out, const struct selection *selection,
                       const struct sighting *sighting);

#endif
