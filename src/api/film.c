#include "src/api/film.h"

#include "src/scene/provenance.h"

#include <assert.h>

static void drop_still(struct film *film)
{
    diagnostics_free(&film->diagnostics);
    still_release(film->still);
    film->still = NULL;
    film->model = NULL;
    film->has_arrived = false;
}

static void drop_run(struct film *film)
{
    scene_free(film->scene);
    synthesis_free(film->synthesis);
    film->scene = NULL;
    film->synthesis = NULL;
    film->has_run = false;
}

static void leave_run(struct film *film)
{
    if (film->scene)
        scene_keep_models(film->scene, &film->spare_models);
    drop_run(film);
}

static void run_root(struct film *film)
{
    leave_run(film);
    film->synthesis = synthesise(film->tapes, &film->options.synth);
    diagnostics_add_all(&film->diagnostics, &film->synthesis->diagnostics);
    if (!film->synthesis->succeeded)
        return;
    if (film->options.wants_models && type_is_scene(tapes_output_type(film->tapes, 0))) {
        film->scene =
            scene_new(film->synthesis, film->tapes, 0, &film->options, &film->diagnostics);
        if (!film->scene)
            return;
        scene_offer_models(film->scene, &film->spare_models);
    }
    built_models_release(&film->spare_models);
    film->has_run = true;
}

/* Warnings come again each time that the root is run, but are news only once. */
static void run_root_again(struct film *film)
{
    run_root(film);
    struct diagnostic *all = film->diagnostics.all.items;
    size_t kept = 0;
    for (size_t i = 0; i < film->diagnostics.all.count; i++)
        if (all[i].severity != SEVERITY_WARNING)
            all[kept++] = all[i];
    film->diagnostics.all.count = kept;
}

static bool pose_scene(struct film *film)
{
    struct still *still = film->still;
    if (scene_update(film->scene, film->time, film->options.synth.stop, &film->diagnostics))
        still->snapshot = snapshot_new(film->scene, film->wants_tree, &film->diagnostics);
    if (!still->snapshot)
        return false;
    provenance_check(film->scene, &film->diagnostics);
    still->model = still->snapshot->model;
    still->is_animated |= still->snapshot->is_animated;
    return true;
}

void film_load(struct film *film, struct tapes *tapes)
{
    drop_still(film);
    leave_run(film);
    struct tapes *before = film->tapes;
    film->tapes = tapes ? tapes_hold(tapes) : NULL;
    tapes_free(before);
}

bool film_go_to(struct film *film, double time)
{
    assert(film->tapes && film->options.synth.pool);
    if (film->has_arrived && time == film->time) {
        diagnostics_free(&film->diagnostics);
        return true;
    }
    drop_still(film);
    film->time = time;
    film->options.synth.world.time = time;
    if (!film->has_run)
        run_root(film);
    else if (film->synthesis->tally.has_read_time)
        run_root_again(film);
    film->still = still_new(film->synthesis, time);
    if (film->has_run && !film->scene)
        film->still->model = film->synthesis->model;
    film->has_arrived = film->has_run && (!film->scene || pose_scene(film));
    film->model = film->still->model;
    return film->has_arrived;
}

void film_list_files(const struct film *film, struct file_list *list)
{
    if (film->tapes)
        file_list_add_program(list, tapes_program(film->tapes));
    for (size_t i = 0; film->scene && i < film->scene->cast.all.count; i++) {
        const struct object *object = &film->scene->cast.all.items[i]->object;
        if (object_is_active(object) && !film->options.motions)
            file_list_add(list, object->body->cache);
    }
    file_list_add_meshes(list, film->options.synth.files);
}

void film_clear(struct film *film)
{
    drop_still(film);
    drop_run(film);
    built_models_release(&film->spare_models);
    tapes_free(film->tapes);
    film->tapes = NULL;
}
