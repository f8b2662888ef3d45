#include "src/api/bake.h"

#include "src/base/memory.h"
#include "src/os/file.h"
#include "src/scene/provenance.h"
#include "src/scene/simulation.h"

struct baking {
    const struct bake *bake;
    struct diagnostics *list;
    struct simulation *simulation;
    struct simulated result;
    struct provenance provenance;
    struct map known_paths;
    cache_paths paths; /* to be written */
    size_t checked;    /* the motions whose paths have been looked at */
    struct file_list inputs;
    struct text bytes;
    bool succeeded;
};

static bool add_path(struct baking *baking, const char *path)
{
    if (!path_has_ending(path, ".csv")) {
        diagnostics_error(baking->list, NOWHERE, "the cache '%s' should end in .csv", path);
        return false;
    }
    if (!cache_may_be_replaced(path)) {
        diagnostics_error(baking->list, NOWHERE,
                          "'%s' is not plainly a cache, so it stays; name another with "
                          "body(cache: \"NAME.csv\"), or replace it with -o",
                          path);
        return false;
    }
    map_put(&baking->result.arena, &baking->known_paths, path, baking);
    ARRAY_PUSH(&baking->result.arena, &baking->paths, path);
    return true;
}

/* As soon as a body joins, so that a refusal does not come after a long wait. */
static bool check_new_paths(struct baking *baking)
{
    const struct simulated *result = &baking->result;
    for (; !baking->bake->path && baking->checked < result->motions.all.count; baking->checked++) {
        const char *path =
            map_get(&result->caches, result->motions.all.items[baking->checked]->name);
        if (!map_get(&baking->known_paths, path) && !add_path(baking, path))
            return false;
    }
    return true;
}

static bool simulate(struct baking *baking)
{
    const struct bake *bake = baking->bake;
    struct film *film = bake->film;
    const size_t count = frame_range_count(&bake->frames);
    for (size_t i = 0; i < count; i++) {
        if (!film_go_to(film, frame_range_at(&bake->frames, i))) {
            diagnostics_add_all(baking->list, &film->diagnostics);
            return false;
        }
        if (i == 0)
            baking->provenance =
                provenance_of(film->scene, film->time, frame_range_at(&bake->frames, count - 1));
        if (!simulation_advance(baking->simulation, film->scene, 1 / bake->frames_per_second) ||
            !check_new_paths(baking))
            return false;
        if (baking->result.motions.all.count == 0 && !film->synthesis->tally.has_read_time)
            break;
        bake->progress(bake->context, (double)i / (double)count);
    }
    if (baking->result.motions.all.count == 0)
        diagnostics_error(baking->list, NOWHERE,
                          "the scene has no active body; give an object 'rigid: body()'");
    return baking->result.motions.all.count > 0;
}

/* Frame by frame, the bodies that belong to it. */
static bool write_cache(struct baking *baking, const char *path)
{
    const struct bake *bake = baking->bake;
    struct simulated *result = &baking->result;
    size_t *written = ARENA_ARRAY(&result->arena, size_t, result->motions.all.count);
    text_set_length(&baking->bytes, 0);
    motions_write_heading(&baking->bytes);
    for (size_t frame = 1; frame < frame_range_count(&bake->frames); frame++) {
        for (size_t i = 0; i < result->motions.all.count; i++) {
            const struct motion *motion = result->motions.all.items[i];
            if (written[i] < motion->samples.count &&
                motion->samples.items[written[i]].frame == frame_range_at(&bake->frames, frame) &&
                (bake->path || strcmp(map_get(&result->caches, motion->name), path) == 0))
                motions_write_sample(&baking->bytes, motion->name,
                                     &motion->samples.items[written[i]++]);
        }
    }
    motions_write_provenance(&baking->bytes, &baking->provenance);
    return save_bytes(&(struct destination){path, .inputs = &baking->inputs}, &baking->bytes,
                      baking->list);
}

static void run(void *context)
{
    struct baking *baking = context;
    baking->simulation = simulation_new(&baking->result);
    baking->succeeded = baking->simulation && simulate(baking);
    diagnostics_add_all(baking->list, &baking->result.diagnostics);
    film_list_files(baking->bake->film, &baking->inputs);
    if (baking->bake->path)
        ARRAY_PUSH(&baking->result.arena, &baking->paths, baking->bake->path);
    for (size_t i = 0; baking->succeeded && i < baking->paths.count; i++)
        baking->succeeded = write_cache(baking, baking->paths.items[i]);
}

bool bake_run(const struct bake *bake, struct diagnostics *list)
{
    static const struct motions no_motions;
    bake->film->options.motions = &no_motions;
    struct baking baking = {bake, .list = list};
    const bool has_room = memory_guard(run, &baking);
    simulation_free(baking.simulation);
    diagnostics_free(&baking.result.diagnostics);
    arena_free(&baking.result.arena);
    file_list_free(&baking.inputs);
    text_free(&baking.bytes);
    film_clear(bake->film);
    bake->film->options.motions = NULL;
    if (!has_room)
        memory_fail();
    return baking.succeeded;
}
