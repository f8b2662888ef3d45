#include "src/api/settings.h"

#include "src/os/system.h"

#define MOST_USUAL_REUSE ((size_t)1 << 30)

struct settings settings_default(void)
{
    return (struct settings){.world.time = 1,
                             .framing = framing_default(),
                             .style = style_default(),
                             .up.index = 2,
                             .frames = {1, 240, 1},
                             .frames_per_second = 24};
}

bool settings_settle(struct settings *settings, struct text *error)
{
    const struct framing *framing = &settings->framing;
    if (framing->has_eye && framing->has_target &&
        vec3_length(vec3_subtract(framing->camera.eye, framing->camera.target)) == 0)
        text_add(error, "--eye and --target are the same point");
    else if (!settings->inspection.has_node &&
             (settings->inspection.shows_only_node || settings->inspection.only_model))
        text_add(error, "--only-node and --model need --node");
    else if (framing->camera_name &&
             (framing->has_eye || framing->has_target || framing->has_bearing))
        text_add(error, "--camera decides the view, so leave out --eye, --target and --view");
    else if (framing->camera_name && framing->width > 0)
        text_add(error, "--camera decides the view, so leave out --view-width");
    /* A picture without a background is for laying over something, which has its own ground. */
    if (!settings->has_ground && !rgba_is_opaque(settings->style.floor_rgba))
        settings->style.ground = GROUND_NONE;
    return error->length == 0;
}

struct synth_options settings_synth_options(const struct settings *settings)
{
    const bool is_auto = settings->detail == DETAIL_AUTO;
    const size_t memory = settings->memory ? settings->memory : system_memory() / 2;
    const size_t reuse = settings->reuse ? settings->reuse : MIN(memory / 4, MOST_USUAL_REUSE);
    return (struct synth_options){
        .memory = memory,
        .reuse = settings->reuses_nothing ? 0 : reuse,
        .max_depth = settings->max_depth ? settings->max_depth : SYNTH_DEFAULT_MAX_DEPTH,
        .world = {settings->world.time,
                  .detail = is_auto ? ROOT_BLOCK_SIZE : settings->world.detail,
                  .block = vec3_scale(vec3(1, 1, 1), is_auto ? -ROOT_BLOCK_SIZE / 2 : 0),
                  .is_above_blocks = is_auto},
        .leaves_details = is_auto || settings->has_region};
}

struct viewpoint settings_viewpoint(const struct settings *settings, struct stop *stop)
{
    const bool has_size = settings->size[0] > 0;
    return (struct viewpoint){
        {.style = settings->style, .stop = stop, .kernels = settings->kernels},
        settings->inspection,
        {has_size ? settings->size[0] : USUAL_WIDTH, has_size ? settings->size[1] : USUAL_HEIGHT},
        settings->figure};
}

struct settings settings_for_converting(const struct settings *settings)
{
    struct settings written = *settings;
    written.up = settings_default().up;
    written.has_unit = false; /* it may be meant for the one that is read, so it needs no warning */
    return written;
}
