#include "tui/editor/work/build.h"

void build_begin(struct build *build, const struct order *order)
{
    struct arena *arena = &build->arena;
    struct source *sources = ARENA_ARRAY(arena, struct source, order->source_count);
    for (size_t i = 0; i < order->source_count; i++) {
        const struct source *source = &order->sources[i];
        sources[i] =
            (struct source){arena_format(arena, "%s", source->path),
                            arena_string(arena, source->text, source->length), source->length};
    }
    build->holders = 1;
    build->order = *order;
    build->order.sources = sources;
    build->order.root_path = arena_format(arena, "%s", order->root_path);
    build->order.root.name = arena_format(arena, "%s", order->root.name);
}

void build_end(struct build *build)
{
    still_release(build->still);
    file_list_free(&build->files);
    arena_free(&build->arena);
}

const struct part *build_model(const struct build *build)
{
    return build && build->still ? build->still->model : NULL;
}

struct program *order_load(const struct order *order)
{
    const struct source *main = order->sources;
    struct search_path search = order->settings->search;
    search.open = main + 1;
    search.open_count = order->source_count - 1;
    return program_load(main->path, main->text, main->length, &search);
}

struct launch_request order_request(const struct order *order)
{
    struct launch_request request = {order->root, order->root_path,
                                     order->settings->synth.leaves_details, .is_lenient = true};
    request.root.model_only = true;
    return request;
}

struct scene_options order_options(const struct order *order, struct pool *pool, struct stop *stop)
{
    struct scene_options options = {order->settings->synth, .wants_models = true};
    options.synth.pool = pool;
    options.synth.stop = stop;
    return options;
}
