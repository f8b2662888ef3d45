/* What is made of the output that pictures show: its summary, pixels, files and meshes. */
#include "src/api/library/document.h"
#include "src/api/outline_saving.h"
#include "src/check/root.h"
#include "src/os/file.h"

static bool build(corbel_document *document, const struct document_call *call)
{
    (void)call;
    const struct film *film = document_film(document);
    if (!film)
        return false;
    corbel_summary *summary = &document->summary;
    *summary = (corbel_summary){.is_animated = film->still->is_animated};
    if (!film->model || bounds_is_empty(&film->model->bounds))
        return true;
    summary->triangles = film->model->triangles;
    summary->lines = film->model->lines;
    memcpy(summary->low, film->model->bounds.low.at, sizeof summary->low);
    memcpy(summary->high, film->model->bounds.high.at, sizeof summary->high);
    return true;
}

corbel_status corbel_build(corbel_document *document, const corbel_summary **summary)
{
    const corbel_status status = document_call(document, &(struct document_call){.run = build});
    if (summary)
        *summary = status == CORBEL_OK ? &document->summary : NULL;
    return status;
}

/* The size is the option's unless one is given. */
static bool aim(corbel_document *document, const struct film *film, const int *size,
                struct viewpoint *viewpoint)
{
    corbel_engine *engine = document->engine;
    struct settings settings = document->settings;
    if (!settings_settle(&settings, engine_scratch(engine)))
        return engine_fail(engine, "%s", engine->scratch.bytes);
    if (size)
        memcpy(settings.size, size, sizeof settings.size);
    *viewpoint = settings_viewpoint(&settings, &engine->stop);
    return viewpoint_aim(viewpoint, &settings.framing, film->still, &engine->said);
}

static bool draw_image(corbel_document *document, const int *size)
{
    struct diagnostics *said = &document->engine->said;
    const struct film *film = document_film(document);
    struct viewpoint viewpoint;
    if (!film || !aim(document, film, size, &viewpoint) ||
        !viewer_choose(&document->viewer, film->still, &viewpoint, INFINITY, said))
        return false;
    engine_set_stage(document->engine, "drawing");
    return viewer_draw(&document->viewer, &document->image, said) &&
           viewer_check_blocks(&document->viewer, said);
}

struct drawing_call {
    struct document_call call;
    unsigned char *pixels;
    int size[2];
    size_t stride;
};

static bool draw(corbel_document *document, const struct document_call *call)
{
    const struct drawing_call *drawing = (const struct drawing_call *)call;
    const int width = drawing->size[0];
    const int height = drawing->size[1];
    if (MIN(width, height) < 1 || MAX(width, height) > IMAGE_MAX_SIDE)
        return engine_fail(document->engine, "a picture's sides are from 1 to %d pixels, not %dx%d",
                           IMAGE_MAX_SIDE, width, height);
    if (drawing->stride < 4 * (size_t)width)
        return engine_fail(document->engine,
                           "a row of %d pixels does not fit a stride of %zu bytes", width,
                           drawing->stride);
    if (!draw_image(document, drawing->size))
        return false;
    for (int y = 0; y < height; y++) {
        unsigned char *to = drawing->pixels + (size_t)y * drawing->stride;
        const uint32_t *row = image_row(&document->image, y);
        for (size_t x = 0; x < (size_t)width; x++)
            put_little_endian(to + 4 * x, row[x]);
    }
    return true;
}

corbel_status corbel_draw(corbel_document *document, void *pixels, int width, int height,
                          size_t stride)
{
    struct drawing_call drawing = {{.run = draw}, pixels, {width, height}, stride};
    return document_call(document, &drawing.call);
}

/* With its details as the region has them, or else as the camera asks. */
static bool choose_model(corbel_document *document, const struct film *film,
                         const struct part **model)
{
    struct diagnostics *said = &document->engine->said;
    struct viewer *viewer = &document->viewer;
    struct viewpoint viewpoint;
    *model = film->model;
    if (document->settings.has_region) {
        if (!viewer_choose_region(viewer, film->still, &film->options.synth,
                                  &document->settings.region, said))
            return false;
    } else if (!part_has_details(*model)) {
        return true;
    } else if (!aim(document, film, NULL, &viewpoint) ||
               !viewer_choose_all_round(viewer, film->still, &viewpoint, said)) {
        return false;
    }
    *model = viewer->chosen.shot.model;
    return true;
}

static struct destination start_writing(corbel_document *document, const struct film *film,
                                        const char *path)
{
    corbel_engine *engine = document->engine;
    engine_set_stage(engine, "writing");
    file_list_free(&document->read_files);
    film_list_files(film, &document->read_files);
    return (struct destination){
        path,   &document->read_files, &engine->stop,           engine_set_share,
        engine, film->tapes,           film->options.synth.pool};
}

static bool export_picture(corbel_document *document, const char *path)
{
    if (!draw_image(document, NULL))
        return false;
    const struct destination to = start_writing(document, &document->shown.film, path);
    return save_png(&to, &document->image, document->engine->runner.pool, &document->engine->said);
}

static bool export_model(corbel_document *document, const char *path)
{
    struct diagnostics *said = &document->engine->said;
    if (mesh_format_for(path, said) == MESH_UNKNOWN)
        return false;
    const struct settings settings =
        document->shows_mesh ? settings_for_converting(&document->settings) : document->settings;
    struct film *film = document_film(document);
    if (!film || !film_fits_file(film, path, &settings, said))
        return false;
    if (settings.has_region || !part_has_details(film->model)) {
        const struct destination to = start_writing(document, film, path);
        return save_film(&to, film, &document->viewer, &settings, said);
    }
    const struct part *model;
    if (!choose_model(document, film, &model))
        return false;
    const struct destination to = start_writing(document, film, path);
    return save_model_of_film(&to, film, model, &settings, said);
}

static bool export_outlines(corbel_document *document, const char *path)
{
    struct diagnostics *said = &document->engine->said;
    size_t output;
    const struct film *film = root_find_outlines(document->root, &output, said)
                                  ? document_film_of(document, output)
                                  : NULL;
    if (!film)
        return false;
    const struct destination to = start_writing(document, film, path);
    return save_outlines(&to, film, &document->settings, said);
}

struct export_call {
    struct document_call call;
    const char *path;
};

static bool export_file(corbel_document *document, const struct document_call *call)
{
    const char *path = ((const struct export_call *)call)->path;
    if (strcmp(path, "-") == 0)
        return engine_fail(document->engine, "the library never writes to standard output");
    if (outline_format_of(path) != OUTLINE_UNKNOWN)
        return export_outlines(document, path);
    return path_has_ending(path, ".png") ? export_picture(document, path)
                                         : export_model(document, path);
}

corbel_status corbel_export(corbel_document *document, const char *path)
{
    struct export_call export = {{.run = export_file}, path};
    return document_call(document, &export.call);
}

static bool make_meshes(corbel_document *document, const struct document_call *call)
{
    (void)call;
    corbel_engine *engine = document->engine;
    tessellation_empty(&document->tessellation);
    const struct film *film = document_film(document);
    const struct part *model;
    if (!film || !choose_model(document, film, &model))
        return false;
    engine_set_stage(engine, "meshing");
    const struct tessellation_request request = {film->still, model, film->options.synth.memory,
                                                 &engine->stop};
    return tessellate(&document->tessellation, &request, &engine->said);
}

corbel_status corbel_make_meshes(corbel_document *document)
{
    return document_call(document, &(struct document_call){.run = make_meshes});
}

size_t corbel_mesh_count(const corbel_document *document)
{
    return document->tessellation.is_whole ? document->tessellation.meshes.count : 0;
}

const corbel_mesh *corbel_mesh_at(const corbel_document *document, size_t index)
{
    return index < corbel_mesh_count(document) ? document->tessellation.meshes.items[index] : NULL;
}

size_t corbel_instance_count(const corbel_document *document)
{
    return document->tessellation.is_whole ? document->tessellation.instances.count : 0;
}

const corbel_instance *corbel_instance_at(const corbel_document *document, size_t index)
{
    return index < corbel_instance_count(document) ? &document->tessellation.instances.items[index]
                                                   : NULL;
}

size_t corbel_object_count(const corbel_document *document)
{
    return document->tessellation.is_whole ? document->tessellation.objects.count : 0;
}

const corbel_object *corbel_object_at(const corbel_document *document, size_t index)
{
    return index < corbel_object_count(document) ? &document->tessellation.objects.items[index]
                                                 : NULL;
}
