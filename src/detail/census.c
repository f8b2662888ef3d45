#include "src/detail/census.h"

#include <inttypes.h>
#include <stdlib.h>

const char *const sighting_state_names[SIGHTING_STATES] = {"fine", "coarse", "unseen", "waiting",
                                                           "failed"};

int selection_top_level(const struct selection *selection)
{
    return selection->root.part ? sighting_octant(selection->all.items[0]).level : 0;
}

struct tally sighting_tally(const struct sighting *sighting)
{
    const struct branch *branch = sighting->failure ? sighting->failure : sighting->branch;
    return branch ? branch->tally : (struct tally){0};
}

uint64_t sighting_triangles(const struct sighting *sighting)
{
    return sighting->branch && sighting->branch->part ? sighting->branch->part->triangles : 0;
}

static void count_in(struct census *census, const struct sighting *sighting)
{
    census->models++;
    census->own_models += sighting_octant(sighting).level == census->node.level;
    census->triangles += sighting_triangles(sighting);
    census->bytes += sighting_tally(sighting).bytes;
    census->seconds += sighting_tally(sighting).seconds;
    if (!census->first_failed && sighting->failure)
        census->first_failed = sighting;
}

struct census census_of(const struct selection *selection, const struct octant *node)
{
    struct census census = {
        .node = node ? *node : (struct octant){.level = selection_top_level(selection)}};
    for (size_t i = 0; i < selection->all.count; i++) {
        const struct sighting *sighting = selection->all.items[i];
        if (sighting->branch && (!node || octant_holds(*node, sighting_octant(sighting))))
            count_in(&census, sighting);
    }
    return census;
}

censuses census_at_level(const struct selection *selection, int level)
{
    struct arena arena = {0};
    struct map indices = {0};
    censuses found = {0};
    for (size_t i = 0; i < selection->all.count; i++) {
        const struct sighting *sighting = selection->all.items[i];
        if (!sighting->branch || !selection->root.part || sighting_octant(sighting).level > level)
            continue;
        const struct octant node = octant_above(sighting_octant(sighting), level);
        const char *key = arena_format(&arena, "%a %a %a", node.at[0], node.at[1], node.at[2]);
        if (!map_get(&indices, key)) {
            map_put(&arena, &indices, key, arena_copy(&arena, &found.count, sizeof found.count));
            ARRAY_PUSH(NULL, &found, (struct census){.node = node});
        }
        count_in(&found.items[*(const size_t *)map_get(&indices, key)], sighting);
    }
    arena_free(&arena);
    return found;
}

static bool is_own_model(struct octant node, const struct sighting *sighting)
{
    const struct octant own = sighting_octant(sighting);
    return own.level == node.level && octant_holds(node, own);
}

const struct sighting *model_of_node(const struct selection *selection, struct octant node,
                                     uint64_t number)
{
    for (size_t i = 0; i < selection->resolved.count; i++) {
        const struct sighting *sighting = selection->resolved.items[i];
        if (is_own_model(node, sighting) && --number == 0)
            return sighting;
    }
    return NULL;
}

void add_node_name(struct text *out, const struct selection *selection, struct octant node)
{
    text_format(out, "%d,%.0f,%.0f,%.0f", selection_top_level(selection) - node.level, node.at[0],
                node.at[1], node.at[2]);
}

void add_census(struct text *out, const struct census *census)
{
    text_add_count(out, census->models);
    text_format(out, " model%s (%" PRIu64 " its own), ", plural(census->models),
                census->own_models);
    text_add_count(out, census->triangles);
    text_format(out, " triangles, %.1f ms, ", 1000 * census->seconds);
    text_add_size(out, census->bytes);
    if (!census->first_failed)
        return;
    const struct diagnostic *failure = &census->first_failed->failure->failure;
    struct text error = {0};
    span_format(&error, failure->at);
    text_format(&error, ": %s", failure->message);
    text_add(out, "; first error: ");
    text_add_printable(out, error.bytes, error.length);
    text_free(&error);
}

uint64_t number_in_node(const struct selection *selection, const struct sighting *sighting)
{
    const struct octant node = sighting_octant(sighting);
    uint64_t number = 1;
    for (size_t i = 0; i < selection->resolved.count && selection->resolved.items[i] != sighting;
         i++)
        number += is_own_model(node, selection->resolved.items[i]);
    return number;
}

void add_model_options(struct text *out, const struct selection *selection,
                       const struct sighting *sighting)
{
    text_add(out, "--node ");
    add_node_name(out, selection, sighting_octant(sighting));
    text_format(out, " --model %" PRIu64, number_in_node(selection, sighting));
}
