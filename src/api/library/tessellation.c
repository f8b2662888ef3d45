#include "src/api/library/tessellation.h"

#include "src/api/reports.h"
#include "src/base/memory.h"
#include "src/ops/value.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>

struct kept_set {
    struct mesh_set set;
    const struct part *model; /* in the source; NULL if it is not to be used again */
    bool is_listed;
    size_t first_mesh; /* in the list, if it is */
};

struct tessellating {
    struct tessellation *tessellation;
    const struct tessellation_request *request;
    struct writer *writer;
};

void tessellation_empty(struct tessellation *tessellation)
{
    arena_free(&tessellation->arena);
    *tessellation = (struct tessellation){.sets = tessellation->sets,
                                          .album = tessellation->album,
                                          .source = tessellation->source,
                                          .budget = tessellation->budget,
                                          .last_id = tessellation->last_id};
    for (size_t i = 0; i < tessellation->sets.count; i++)
        tessellation->sets.items[i]->is_listed = false;
}

static void drop_unlisted_sets(struct tessellation *tessellation)
{
    size_t count = 0;
    for (size_t i = 0; i < tessellation->sets.count; i++) {
        struct kept_set *kept = tessellation->sets.items[i];
        if (kept && kept->is_listed) {
            tessellation->sets.items[count++] = kept;
        } else if (kept) {
            arena_free(&kept->set.arena);
            free(kept);
        }
    }
    tessellation->sets.count = count;
}

static void remember_set(struct tessellation *tessellation, struct kept_set *kept)
{
    if (kept->model)
        hash_map_put(&tessellation->arena, &tessellation->sets_by_model,
                     number_key((uintptr_t)kept->model), kept);
}

static struct kept_set *make_set(const struct tessellating *work, const struct part *model)
{
    struct tessellation *tessellation = work->tessellation;
    ARRAY_PUSH(NULL, &tessellation->sets, NULL);
    struct kept_set *kept = memory_zeroed(1, sizeof *kept);
    ARRAY_LAST(&tessellation->sets) = kept;
    kept->set.arena.budget = &tessellation->budget;
    kept->set.album = &tessellation->album;
    mesh_set_fill(&kept->set, model, work->writer);
    arena_free(&work->writer->arena);
    for (size_t i = 0; i < kept->set.meshes.count; i++)
        kept->set.meshes.items[i]->id = ++tessellation->last_id;
    /* A choice of details lasts only until the next. */
    kept->model = work->request->model == work->request->still->model ? model : NULL;
    remember_set(tessellation, kept);
    return kept;
}

static void spell_matrix(double to[16], const struct affine *map)
{
    memcpy(to, matrix_of(map).rows, sizeof(double[16]));
}

static void add_model(const struct tessellating *work, const struct part *model,
                      const struct affine *world, size_t object)
{
    struct tessellation *tessellation = work->tessellation;
    if (!model || model->primitives == 0)
        return;
    if (model->primitives > UINT32_MAX)
        work->writer->error = EFBIG;
    if (work->writer->error)
        return;
    struct kept_set *kept =
        hash_map_get(&tessellation->sets_by_model, number_key((uintptr_t)model));
    kept = kept ? kept : make_set(work, model);
    if (!kept->is_listed) {
        kept->is_listed = true;
        kept->first_mesh = tessellation->meshes.count;
        for (size_t i = 0; i < kept->set.meshes.count; i++)
            ARRAY_PUSH(&tessellation->arena, &tessellation->meshes, kept->set.meshes.items[i]);
    }
    for (size_t i = 0; i < kept->set.pieces.count; i++) {
        const struct mesh_piece *piece = &kept->set.pieces.items[i];
        const struct affine map = affine_multiply(world, &piece->map);
        corbel_instance instance = {kept->first_mesh + piece->mesh, .object = object};
        spell_matrix(instance.matrix, &map);
        ARRAY_PUSH(&tessellation->arena, &tessellation->instances, instance);
    }
}

static void add_object(struct tessellation *tessellation, const struct pose *pose)
{
    corbel_object object = {arena_format(&tessellation->arena, "%s", pose->name), .fov = pose->fov};
    if (pose->kind == OBJECT_CAMERA)
        object.kind = CORBEL_CAMERA;
    else if (pose->kind == OBJECT_SUN)
        object.kind = CORBEL_SUN;
    spell_matrix(object.matrix, &pose->world);
    ARRAY_PUSH(&tessellation->arena, &tessellation->objects, object);
}

static void add_all(void *context)
{
    const struct tessellating *work = context;
    struct tessellation *tessellation = work->tessellation;
    const struct still *still = work->request->still;
    const struct snapshot *snapshot = still->snapshot;
    for (size_t i = 0; i < tessellation->sets.count; i++)
        remember_set(tessellation, tessellation->sets.items[i]);
    const bool goes_by_object = snapshot && work->request->model == still->model;
    for (size_t i = 0; snapshot && i < snapshot->shown_count; i++) {
        const struct pose *pose = &snapshot->shown[i];
        add_object(tessellation, pose);
        if (goes_by_object && pose->placed)
            add_model(work, pose->model, &pose->world, i);
    }
    const struct affine identity = affine_moving(vec3(0, 0, 0));
    if (!goes_by_object)
        add_model(work, work->request->model, &identity, SIZE_MAX);
}

bool tessellate(struct tessellation *tessellation, const struct tessellation_request *request,
                struct diagnostics *errors)
{
    assert(!tessellation->is_whole && tessellation->instances.count == 0);
    const struct export export = {.stop = request->stop};
    struct writer *writer = memory_zeroed(1, sizeof *writer);
    writer->export = &export;
    tessellation->budget.limit = request->most_bytes;
    tessellation->arena.budget = &tessellation->budget;
    tessellation->album.budget = &tessellation->budget;
    const bool has_room =
        memory_guard(add_all, &(struct tessellating){tessellation, request, writer});
    const int error = has_room ? writer->error : ENOMEM;
    arena_free(&writer->arena);
    free(writer->pending.items);
    free(writer);

    tessellation->is_whole = !error;
    for (size_t i = 0; error && i < tessellation->sets.count; i++)
        if (tessellation->sets.items[i])
            tessellation->sets.items[i]->is_listed = false;
    drop_unlisted_sets(tessellation);
    album_keep_only(&tessellation->album, tessellation->meshes.items,
                    error ? 0 : tessellation->meshes.count);
    struct still *before = tessellation->source;
    tessellation->source = still_hold(request->still);
    still_release(before);
    if (error == ECANCELED)
        return report_stop(errors, request->stop);
    if (error)
        diagnostics_error(errors, NOWHERE, "%s",
                          error == EFBIG ? "the model has too many vertices for a mesh"
                                         : "the meshes need more memory than there is (--memory)");
    return !error;
}

void tessellation_forget_source(struct tessellation *tessellation)
{
    for (size_t i = 0; i < tessellation->sets.count; i++)
        tessellation->sets.items[i]->model = NULL;
    still_release(tessellation->source);
    tessellation->source = NULL;
}

void tessellation_free(struct tessellation *tessellation)
{
    tessellation_forget_source(tessellation);
    tessellation_empty(tessellation);
    drop_unlisted_sets(tessellation);
    free(tessellation->sets.items);
    album_free(&tessellation->album);
}
