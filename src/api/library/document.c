#include "src/api/library/document.h"

#include "src/api/launch.h"
#include "src/base/memory.h"
#include "src/base/suggest.h"
#include "src/check/callee.h"
#include "src/check/load.h"
#include "src/io/format.h"
#include "src/os/file.h"
#include "src/os/installation.h"
#include "src/syntax/comments.h"

#include <stdlib.h>

static bool run_on_document(struct library_call *base)
{
    const struct document_call *call = (struct document_call *)base;
    corbel_document *document = call->document;
    if (document->settings.timeout > 0)
        stop_after(&document->engine->stop, document->settings.timeout);
    const bool has_succeeded = call->run(document, call);
    if (document->shows_mesh)
        forget_places(&document->engine->said);
    return has_succeeded;
}

static void recover_document(struct library_call *base)
{
    document_drop_builds(((struct document_call *)base)->document);
}

corbel_status document_call(corbel_document *document, struct document_call *call)
{
    call->base = (struct library_call){run_on_document, recover_document};
    call->document = document;
    return engine_call(document->engine, &call->base);
}

bool document_find_pin(corbel_document *document, const pin_decls *pins, const char *kind,
                       const char *name, size_t *index)
{
    *index = pin_named(pins, name);
    if (*index < pins->count)
        return true;
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < pins->count; i++)
        suggest_offer(&suggestion, pins->items[i].name.text);
    return engine_fail(document->engine, "'%s' has no %s '%s'%s", document->root->name.text, kind,
                       name, suggest_phrase(&suggestion));
}

static size_t value_run_count(const corbel_document *document)
{
    return document->values ? document->root->outputs.count : 0;
}

void document_outdate(corbel_document *document)
{
    document->shown.is_current = false;
    for (size_t i = 0; i < value_run_count(document); i++)
        document->values[i].is_current = false;
}

static void forget_compiling(corbel_document *document)
{
    tapes_free(document->compiled);
    program_free(document->compiling);
    document->compiled = NULL;
    document->compiling = NULL;
}

void document_drop_builds(corbel_document *document)
{
    document_outdate(document);
    tessellation_forget_source(&document->tessellation);
    viewer_free(&document->viewer);
    film_clear(&document->shown.film);
    for (size_t i = 0; i < value_run_count(document); i++)
        film_clear(&document->values[i].film);
    forget_compiling(document);
    store_free(document->store);
    document->store = NULL;
    mesh_files_free(document->files);
    document->files = NULL;
    image_free(&document->image);
}

/* A program serves for one root with one set of inputs, so each compilation loads its own. */
static bool load_program(corbel_document *document, struct program **program)
{
    if (document->shows_mesh) {
        text_set_length(&document->text, 0);
        write_mesh_viewer(&document->text, document->path, &document->settings);
    }
    const struct search_path search = {document->search_folders,
                                       .library = document->library_folder};
    *program =
        program_load(document->path, text_string(&document->text), document->text.length, &search);
    const bool is_sound = (*program)->errors.error_count == 0;
    /* Its warnings were given when it was opened. */
    if (!is_sound || program == &document->described)
        diagnostics_add_all(&document->engine->said, &(*program)->errors);
    return is_sound;
}

/* `output` is NULL for the one that pictures show. */
static bool compile(corbel_document *document, const char *output)
{
    forget_compiling(document);
    if (!load_program(document, &document->compiling))
        return false;
    ARRAY(const char *) definitions = {0};
    for (size_t i = 0; i < document->root->inputs.count; i++)
        if (document->definitions[i])
            ARRAY_PUSH(&document->compiling->arena, &definitions, document->definitions[i]);
    const struct launch_request request = {
        .root = {document->root->name.text, definitions.items, definitions.count,
                 .model_only = !output, .only_output = output},
        .leaves_details = !output && settings_synth_options(&document->settings).leaves_details};
    document->compiled = launch_compile(document->compiling, &request, &document->engine->said);
    return document->compiled != NULL;
}

static struct synth_options synth_options_for(corbel_document *document, bool is_shown)
{
    /* Values have no camera and no region, as under `corbel eval`. */
    struct settings settings = document->settings;
    if (!is_shown) {
        settings.detail = DETAIL_BY_SIZE;
        settings.has_region = false;
    }
    struct synth_options options = settings_synth_options(&settings);
    options.pool = document->engine->runner.pool;
    options.stop = &document->engine->stop;
    options.files = document->files;
    options.store = document->store;
    return options;
}

static struct film *bring_to_frame(corbel_document *document, struct document_run *run,
                                   const char *output)
{
    if (!document->store)
        document->store = store_new();
    if (!document->files) {
        document->files = mesh_files_new(settings_synth_options(&document->settings).memory);
        const struct synth_options options = synth_options_for(document, true);
        viewer_open(&document->viewer, &options, NULL);
    }
    struct film *film = &run->film;
    if (!run->is_current) {
        if (!compile(document, output))
            return NULL;
        film->options =
            (struct scene_options){synth_options_for(document, !output), .wants_models = !output};
        film_load(film, document->compiled);
        forget_compiling(document);
        run->is_current = true;
    }
    engine_set_stage(document->engine, "building");
    const bool has_arrived = film_go_to(film, document->settings.world.time);
    diagnostics_add_all(&document->engine->said, &film->diagnostics);
    return has_arrived ? film : NULL;
}

struct film *document_film(corbel_document *document)
{
    return bring_to_frame(document, &document->shown, NULL);
}

struct film *document_film_of(corbel_document *document, size_t output)
{
    return bring_to_frame(document, &document->values[output], document->outputs[output].name);
}

static const char *keep_span(corbel_document *document, struct span at)
{
    return arena_string(&document->arena, span_text(at), span_length(at));
}

static corbel_pin *describe_pins(corbel_document *document, const pin_decls *pins)
{
    corbel_pin *described = ARENA_ARRAY(&document->arena, corbel_pin, pins->count);
    for (size_t i = 0; i < pins->count; i++) {
        const struct pin_decl *pin = &pins->items[i];
        struct text *help = engine_scratch(document->engine);
        comments_help(program_main(document->described)->document, pin->at, help);
        described[i] = (corbel_pin){
            .name = pin->name.text,
            .type = arena_format(&document->arena, "%s", type_name(pin->type).text),
            .help = arena_string(&document->arena, text_string(help), help->length),
            .default_value = pin->fallback ? keep_span(document, pin->fallback_at) : "",
            .low = pin->low ? keep_span(document, pin->low->at) : "",
            .high = pin->low ? keep_span(document, pin->high->at) : ""};
    }
    return described;
}

struct opening {
    struct library_call call;
    corbel_engine *engine;
    const char *path;
    const char *text; /* NULL to read it */
    const char *root;
    corbel_document *document;
};

static bool read_text(corbel_document *document, const char *given)
{
    if (given) {
        text_add(&document->text, given);
        return true;
    }
    document->shows_mesh = mesh_format_of(document->path) != MESH_UNKNOWN;
    const int error = document->shows_mesh ? 0 : file_read(document->path, false, &document->text);
    return !error ||
           engine_fail(document->engine, "cannot read '%s': %s", document->path, file_error(error));
}

static void close_possession(struct possession *possession)
{
    corbel_close((corbel_document *)possession);
}

static bool open_document(struct library_call *call)
{
    struct opening *opening = (struct opening *)call;
    corbel_engine *engine = opening->engine;
    corbel_document *document = memory_zeroed(1, sizeof *document);
    opening->document = document;
    document->possession.close = close_possession;
    document->engine = engine;
    engine_own(engine, &document->possession);

    struct arena *arena = &document->arena;
    char folder[PATH_MAX];
    document->path = arena_format(arena, "%s", opening->path);
    if (engine->search_folders.length > 0)
        document->search_folders = arena_format(arena, "%s", engine->search_folders.bytes);
    document->library_folder = arena_format(arena, "%s", installation_procs_of_library(folder));
    document->settings = settings_default();
    if (!read_text(document, opening->text) || !load_program(document, &document->described))
        return false;
    const struct proc *root = root_find(
        document->described, &(struct root_request){.name = opening->root}, &engine->said);
    if (!root)
        return false;
    document->root = root->decl;
    document->inputs = describe_pins(document, &root->decl->inputs);
    document->outputs = describe_pins(document, &root->decl->outputs);
    document->definitions = ARENA_ARRAY(arena, char *, root->decl->inputs.count);
    document->values = ARENA_ARRAY(arena, struct document_run, root->decl->outputs.count);
    return true;
}

static corbel_status open_for_host(struct opening opening, corbel_document **document)
{
    const corbel_status status = engine_call(opening.engine, &opening.call);
    if (status != CORBEL_OK)
        corbel_close(opening.document);
    *document = status == CORBEL_OK ? opening.document : NULL;
    return status;
}

corbel_status corbel_open(corbel_engine *engine, const char *path, const char *root,
                          corbel_document **document)
{
    return open_for_host((struct opening){{.run = open_document}, engine, path, .root = root},
                         document);
}

corbel_status corbel_open_text(corbel_engine *engine, const char *path, const char *text,
                               const char *root, corbel_document **document)
{
    return open_for_host((struct opening){{.run = open_document}, engine, path, text, .root = root},
                         document);
}

void corbel_close(corbel_document *document)
{
    if (!document)
        return;
    engine_disown(document->engine, &document->possession);
    document_drop_builds(document);
    tessellation_free(&document->tessellation);
    for (size_t i = 0; document->definitions && i < document->root->inputs.count; i++)
        free(document->definitions[i]);
    for (size_t i = 0; i < document->options.count; i++)
        free(document->options.items[i].value);
    free(document->options.items);
    free(document->numbers.items);
    file_list_free(&document->read_files);
    program_free(document->described);
    text_free(&document->text);
    arena_free(&document->arena);
    free(document);
}

size_t corbel_input_count(const corbel_document *document)
{
    return document->root->inputs.count;
}

const corbel_pin *corbel_input_at(const corbel_document *document, size_t index)
{
    return index < corbel_input_count(document) ? &document->inputs[index] : NULL;
}

size_t corbel_output_count(const corbel_document *document)
{
    return document->root->outputs.count;
}

const corbel_pin *corbel_output_at(const corbel_document *document, size_t index)
{
    return index < corbel_output_count(document) ? &document->outputs[index] : NULL;
}
