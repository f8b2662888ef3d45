#include "src/api/saving.h"

#include "raster/encode/png.h"
#include "src/api/recording.h"
#include "src/api/reports.h"
#include "src/api/uniting.h"
#include "src/base/memory.h"
#include "src/check/query.h"
#include "src/os/output_file.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>

bool spares_inputs(const char *path, const struct file_list *inputs, struct diagnostics *list)
{
    const char *input = inputs && strcmp(path, "-") != 0 ? file_list_find(inputs, path) : NULL;
    if (!input)
        return true;
    if (strcmp(input, path) == 0)
        diagnostics_error(list, NOWHERE, "'%s' is read by this run, so it is not written over",
                          path);
    else
        diagnostics_error(list, NOWHERE,
                          "'%s' is the same file as '%s', which this run reads, so it is not "
                          "written over",
                          path, input);
    return false;
}

bool save_bytes(const struct destination *to, const struct text *bytes, struct diagnostics *list)
{
    if (!spares_inputs(to->path, to->inputs, list))
        return false;
    struct output_file file;
    int error = output_file_open(&file, to->path);
    if (!error) {
        fwrite(text_string(bytes), 1, bytes->length, file.stream);
        error = output_file_commit(&file);
    }
    return report_written(list, to->path, error);
}

struct png_saving {
    const struct destination *to;
    const struct image *image;
    struct pool *pool;
    struct diagnostics *list;
    struct text bytes;
    bool is_saved;
};

static void encode_and_save(void *context)
{
    struct png_saving *saving = context;
    if (encode_png(saving->image, saving->pool, saving->to->stop, &saving->bytes))
        saving->is_saved = save_bytes(saving->to, &saving->bytes, saving->list);
    else
        report_stop(saving->list, saving->to->stop);
}

bool save_png(const struct destination *to, const struct image *image, struct pool *pool,
              struct diagnostics *list)
{
    struct png_saving saving = {to, image, pool, .list = list};
    const enum activity before = pool_set_activity(pool, ACTIVITY_DRAWING);
    const bool has_room = memory_guard(encode_and_save, &saving);
    pool_set_activity(pool, before);
    text_free(&saving.bytes);
    if (!has_room)
        memory_fail();
    return saving.is_saved;
}

static enum mesh_format format_for(const char *path)
{
    if (!strchr(path + path_folder_length(path), '.'))
        return MESH_STL;
    return mesh_format_is_written(mesh_format_of(path)) ? mesh_format_of(path) : MESH_UNKNOWN;
}

enum mesh_format mesh_format_for(const char *path, struct diagnostics *list)
{
    if (format_for(path) == MESH_UNKNOWN)
        diagnostics_error(
            list, NOWHERE,
            "'%s' should end in .stl, .obj, .ply, .glb or .3mf, or for outlines in .svg or .dxf",
            path);
    return format_for(path);
}

static void warn_of_losses(const struct export *export, struct diagnostics *list)
{
    const struct part *model = export->model;
    const enum mesh_format format = export->format;
    if (!model || model->primitives == 0) {
        add_warning(list, "the model is empty");
        return;
    }
    if ((format == MESH_STL || format == MESH_3MF) && model->lines > 0)
        add_warning(list, "%s holds no lines or points, so %" PRIu64 " %s left out",
                    mesh_format_name(format), model->lines, model->lines == 1 ? "is" : "are");
    if (format == MESH_STL && model->flags & (PART_HAS_OPAQUE | PART_HAS_TRANSLUCENT))
        add_warning(list, "STL holds no colours; 3MF, OBJ, PLY and GLB do");
    if (export_loses_detail(export))
        add_warning(list, "the model is so far from the origin that STL's floats lose its detail; "
                          "--centre moves it there, and OBJ, PLY and GLB keep it in place");
}

const char *mesh_companion_path(struct arena *arena, const char *path)
{
    return export_companion_path(arena, &(struct export){.path = path, .format = format_for(path)});
}

static bool mesh_spares_inputs(const struct destination *to, struct diagnostics *list)
{
    const char *companion = mesh_companion_path(&list->arena, to->path);
    return spares_inputs(to->path, to->inputs, list) &&
           (!companion || spares_inputs(companion, to->inputs, list));
}

static void note_further_inputs(const struct destination *to, const struct film *film)
{
    if (to->inputs)
        film_list_files(film, to->inputs);
}

static struct maker_names names_of_maker(const void *tapes, uint32_t maker)
{
    const struct node *node = tapes_maker(tapes, maker);
    const struct span at = node ? node->at : NOWHERE;
    const struct proc *proc =
        at.source ? query_proc_at(tapes_program(tapes), at.source->path, at.begin) : NULL;
    if (!proc)
        return (struct maker_names){0};
    struct maker_names names = {.procedure = proc->decl->name.text};
    for (size_t i = 0; i < proc->decl->rows.count; i++) {
        const struct row *row = &proc->decl->rows.items[i];
        if (at.begin >= row->at.begin && at.begin < row->at.end && row->names.count > 0)
            names.row = row->names.items[0].text;
    }
    return names;
}

static bool write_mesh(const struct destination *to, const struct part *model,
                       const struct settings *settings, struct export_scene *scene,
                       struct diagnostics *list)
{
    const struct linear turn = linear_arc(vec3(0, 0, 1), axis_vector(settings->up));
    const bool turns = settings->up.index != 2 || settings->up.negative;
    struct export export = {.path = to->path,
                            .format = format_for(to->path),
                            .model = model,
                            .turn = turns ? &turn : NULL,
                            .stop = to->stop,
                            .pool = to->pool,
                            .progress = to->progress,
                            .context = to->context,
                            .scene = scene,
                            .uses_instancing = settings->uses_instancing,
                            .root_name =
                                to->tapes ? tapes_launch(to->tapes)->decl->name.text : NULL,
                            .names_of = to->tapes ? names_of_maker : NULL,
                            .source = to->tapes};
    assert(export.format != MESH_UNKNOWN);
    export.unit = mesh_format_unit(export.format, settings->unit);
    if (settings->has_unit && export.unit != settings->unit)
        add_warning(list, "%s is always in %s, whatever --unit says",
                    mesh_format_name(export.format), unit_plural(export.unit));
    if (settings->uses_instancing && export.format != MESH_GLB)
        add_warning(list, "--instancing is only for GLB");
    if (settings->centres && model && !bounds_is_empty(&model->bounds))
        export.shift = vec3_scale(bounds_centre(&model->bounds), -1);
    if (!mesh_spares_inputs(to, list))
        return false;
    const int error = export_mesh(&export);
    if (error == EFBIG && model && model->triangles > UINT32_MAX / 128) {
        diagnostics_error(list, NOWHERE,
                          "the model has %s%" PRIu64
                          " triangles, which is more than one %s file holds",
                          model->triangles == UINT64_MAX ? "over " : "", model->triangles,
                          mesh_format_name(export.format));
        return false;
    }
    if (error == ECANCELED)
        return report_stop(list, to->stop);
    if (!error)
        warn_of_losses(&export, list);
    return report_written(list, to->path, error);
}

bool save_model(const struct destination *to, const struct part *model,
                const struct settings *settings, struct diagnostics *list)
{
    return write_mesh(to, model, settings, NULL, list);
}

struct solid_saving {
    const struct destination *to;
    const struct film *film;
    const struct part *model;
    const struct settings *settings;
    struct diagnostics *list;
    struct united_model united;
    bool is_saved;
};

static void unite_and_save(void *context)
{
    struct solid_saving *saving = context;
    const uint64_t lines = saving->model ? saving->model->lines : 0;
    saving->is_saved =
        unite_model(saving->film, saving->model, saving->to->stop, &saving->united, saving->list) &&
        save_model(saving->to, saving->united.part, saving->settings, saving->list);
    if (saving->is_saved && lines > 0)
        add_warning(saving->list, "a solid has no lines, so %" PRIu64 " %s left out", lines,
                    lines == 1 ? "is" : "are");
}

bool save_model_of_film(const struct destination *to, const struct film *film,
                        const struct part *model, const struct settings *settings,
                        struct diagnostics *list)
{
    if (!settings->unites)
        return save_model(to, model, settings, list);
    struct solid_saving saving = {to, film, model, settings, .list = list};
    const bool has_room = memory_guard(unite_and_save, &saving);
    united_model_free(&saving.united);
    if (!has_room)
        memory_fail();
    return saving.is_saved;
}

struct scene_saving {
    const struct destination *to;
    const struct settings *settings;
    struct diagnostics *list;
    struct recording recording;
    bool is_saved;
};

static void record_and_save(void *context)
{
    struct scene_saving *saving = context;
    struct recording *recording = &saving->recording;
    const struct film *film = recording->film;
    if (!recording_run(recording)) {
        diagnostics_add_all(saving->list, &film->diagnostics);
        return;
    }
    note_further_inputs(saving->to, film);
    if (!write_mesh(saving->to, film->model, saving->settings, &recording->scene, saving->list))
        return;
    if (recording->has_changing_models)
        add_warning(
            saving->list,
            "glTF animates only placements, so the objects and their models are those of frame %g",
            film->time);
    if (recording->scene.sheared)
        add_warning(saving->list, "a glTF node cannot shear, so '%s' and any like it lose theirs",
                    recording->scene.sheared);
    saving->is_saved = true;
}

static bool save_scene(const struct destination *to, struct film *film,
                       const struct settings *settings, struct diagnostics *list)
{
    struct scene_saving saving = {to, settings, list,
                                  .recording = {film, settings->frames, settings->frames_per_second,
                                                to->progress, .context = to->context}};
    const bool has_room = memory_guard(record_and_save, &saving);
    arena_free(&saving.recording.arena);
    if (!has_room)
        memory_fail();
    return saving.is_saved;
}

static bool saves_as_scene(const struct film *film, const char *path,
                           const struct settings *settings)
{
    return film->scene && format_for(path) == MESH_GLB && !settings->has_region &&
           !settings->unites;
}

bool film_fits_file(const struct film *film, const char *path, const struct settings *settings,
                    struct diagnostics *list)
{
    if (!settings->has_frames || saves_as_scene(film, path, settings))
        return true;
    diagnostics_error(list, NOWHERE,
                      "only a whole scene in .glb holds an animation; for one frame, use --frame");
    return false;
}

bool save_film(const struct destination *to, struct film *film, struct viewer *viewer,
               const struct settings *settings, struct diagnostics *list)
{
    assert(film->has_arrived);
    if (saves_as_scene(film, to->path, settings))
        return save_scene(to, film, settings, list);
    if (!settings->has_region)
        return save_model_of_film(to, film, film->model, settings, list);
    if (!viewer_choose_region(viewer, film->still, &film->options.synth, &settings->region, list))
        return false;
    note_further_inputs(to, film);
    return save_model_of_film(to, film, viewer->chosen.shot.model, settings, list);
}
