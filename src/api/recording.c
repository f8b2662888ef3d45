#include "src/api/recording.h"

#include <string.h>

/* Samples are added only up to the last change. */
static void add_sample(struct arena *arena, struct export_object *object, size_t index,
                       const struct affine *world)
{
    bool is_same = object->samples.count > 0;
    for (int i = 0; is_same && i < 3; i++)
        is_same =
            vec3_equal(ARRAY_LAST(&object->samples).linear.columns[i], world->linear.columns[i]);
    if (is_same && vec3_equal(ARRAY_LAST(&object->samples).move, world->move))
        return;
    const struct affine before = object->samples.count ? ARRAY_LAST(&object->samples) : *world;
    while (object->samples.count < index)
        ARRAY_PUSH(arena, &object->samples, before);
    ARRAY_PUSH(arena, &object->samples, *world);
}

static bool sample_frames(struct recording *recording)
{
    const size_t count = frame_range_count(&recording->frames);
    struct export_scene *scene = &recording->scene;
    for (size_t frame = 0; frame < count; frame++) {
        if (!film_go_to(recording->film, frame_range_at(&recording->frames, frame)))
            return false;
        const struct cast *cast = &recording->film->scene->cast;
        recording->has_changing_models |= cast->all.count != scene->count;
        for (size_t i = 0; i < scene->count; i++) {
            const struct actor *actor = map_get(&cast->by_name, scene->objects[i].name);
            if (actor)
                add_sample(&recording->arena, &scene->objects[i], frame, actor->world);
        }
        if (recording->progress)
            recording->progress(recording->context, (double)frame / (double)count);
    }
    return true;
}

bool recording_run(struct recording *recording)
{
    struct film *film = recording->film;
    const double time = film->time;
    const size_t count = film->scene->cast.all.count;
    struct export_object *objects = ARENA_ARRAY(&recording->arena, struct export_object, count);
    recording->scene = (struct export_scene){
        objects, count, fmax(recording->frames.first, 0) / recording->frames_per_second,
        .step = recording->frames.step / recording->frames_per_second};
    for (size_t i = 0; i < count; i++)
        objects[i].name =
            arena_format(&recording->arena, "%s", film->scene->cast.all.items[i]->name);
    if (film->still->snapshot->is_animated && !(sample_frames(recording) && film_go_to(film, time)))
        return false;

    const struct snapshot *snapshot = film->still->snapshot;
    for (size_t i = 0; i < count; i++) {
        const struct actor *actor = film->scene->cast.all.items[i];
        const bool is_camera = actor->is_listed && actor->object.kind == OBJECT_CAMERA;
        objects[i].parent = actor->parent ? &objects[actor->parent->number] : NULL;
        objects[i].model = actor->is_listed ? actor_model(actor) : NULL;
        objects[i].fov = is_camera ? actor->object.settings.degrees : 0;
        objects[i].world = *actor->world;
    }
    for (size_t i = 0; i < snapshot->held.count; i++) {
        const struct built_model *model = snapshot->held.items[i];
        recording->has_changing_models |= model->branch.tally.has_read_time || model->is_moved;
    }
    return true;
}
