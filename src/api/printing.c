#include "src/api/printing.h"

#include "src/api/reports.h"
#include "src/base/memory.h"
#include "src/scene/provenance.h"

/* Shared lists let a small value spell out as an enormous one. */
#define MOST_PRINTED_BYTES ((size_t)512 << 20)

static void print_actor(struct text *out, const struct actor *actor, bool json)
{
    const struct matrix world = matrix_of(actor->world);
    text_add_quoted(out, actor->name, strlen(actor->name));
    text_add(out, json ? ": {\"world\": " : ": ");
    value_print(out, type_of(TYPE_MATRIX), &world, json ? PRINT_JSON : PRINT_PLAIN, SIZE_MAX);
    text_add(out, json ? "}" : "");
}

struct scene_printing {
    const struct film *film;
    struct scene *scene;
    bool json;
    struct text *out;
    struct diagnostics *list;
    bool is_printed;
};

static void print_actors(void *context)
{
    struct scene_printing *printing = context;
    const struct film *film = printing->film;
    const actor_list *listed = &printing->scene->cast.listed;
    const bool json = printing->json;
    if (!scene_update(printing->scene, film->time, film->options.synth.stop, printing->list))
        return;
    provenance_check(printing->scene, printing->list);
    text_add(printing->out, "{");
    for (size_t i = 0; i < listed->count; i++) {
        text_add(printing->out, !json ? "\n    " : i ? ", " : "");
        print_actor(printing->out, listed->items[i], json);
    }
    text_add(printing->out, json ? "}" : "\n}");
    printing->is_printed = true;
}

static bool print_scene(const struct film *film, size_t output, bool json, struct text *out,
                        struct diagnostics *list)
{
    struct scene *scene = scene_new(film->synthesis, film->tapes, output, &film->options, list);
    struct scene_printing printing = {film, scene, json, out, .list = list};
    const bool has_room = !scene || memory_guard(print_actors, &printing);
    scene_free(scene);
    if (!has_room)
        memory_fail();
    return printing.is_printed;
}

bool film_print_output(const struct film *film, size_t output, enum print_style style,
                       struct text *out, struct diagnostics *list)
{
    const struct synth_options *options = &film->options.synth;
    const struct type type = tapes_output_type(film->tapes, output);
    if (type_is_scene(type))
        return print_scene(film, output, style == PRINT_JSON, out, list);
    if (value_print_until(out, type, &film->synthesis->outputs[output], style,
                          MIN(options->memory, MOST_PRINTED_BYTES), options->stop))
        return true;
    if (stop_requested(options->stop))
        return report_stop(list, options->stop);
    diagnostics_error(list, NOWHERE,
                      "the outputs are too long to print: over 512 MiB, or the --memory budget");
    return false;
}
