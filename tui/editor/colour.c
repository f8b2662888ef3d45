#include "tui/editor/colour.h"

#include "src/ops/value.h"

enum { HUE, SATURATION, LIGHTNESS, OPACITY };

#define SLIDER_STEP 0.025

const char *const colour_channel_names[COLOUR_CHANNELS] = {"hue", "saturation", "lightness",
                                                           "opacity"};

uint32_t colour_of_channels(const double channels[COLOUR_CHANNELS])
{
    static const double phases[3] = {0, 8, 4};
    const double light = channels[LIGHTNESS];
    const double reach = channels[SATURATION] * fmin(light, 1 - light);
    struct colour colour = {.channels[RGBA_ALPHA] = channels[OPACITY]};
    for (int i = 0; i < 3; i++) {
        const double twelfths = fmod(phases[i] + 12 * channels[HUE], 12);
        colour.channels[i] = light - reach * CLAMP(fmin(twelfths - 3, 9 - twelfths), -1, 1);
    }
    return colour_to_rgba(&colour);
}

static void find_channels(uint32_t rgba, double channels[COLOUR_CHANNELS])
{
    const struct colour colour = colour_from_rgba(rgba);
    const double *rgb = colour.channels;
    const int top = rgb[0] >= fmax(rgb[1], rgb[2]) ? 0 : rgb[1] >= rgb[2] ? 1 : 2;
    const double spread = rgb[top] - fmin(rgb[0], fmin(rgb[1], rgb[2]));
    const double sixths =
        spread > 0 ? 2 * top + (rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / spread : 0;
    channels[HUE] = fmod(sixths + 6, 6) / 6;
    channels[LIGHTNESS] = rgb[top] - spread / 2;
    channels[SATURATION] =
        spread > 0 ? fmin(spread / (1 - fabs(2 * channels[LIGHTNESS] - 1)), 1) : 0;
    channels[OPACITY] = rgb[RGBA_ALPHA];
}

static const char *literal_of(struct arena *arena, uint32_t rgba)
{
    return arena_format(arena, rgba_is_opaque(rgba) ? "#%02x%02x%02x" : "#%02x%02x%02x%02x",
                        rgba_channel(rgba, 0), rgba_channel(rgba, 1), rgba_channel(rgba, 2),
                        rgba_channel(rgba, RGBA_ALPHA));
}

void colour_read_field(struct popup *popup)
{
    uint32_t rgba;
    if (rgba_parse(text_string(&popup->field.text), popup->field.text.length, &rgba))
        find_channels(rgba, popup->channels);
}

void colour_slide(struct popup *popup, double to)
{
    popup->channels[popup->chosen] = popup->chosen == HUE ? to - floor(to) : CLAMP(to, 0, 1);
    field_set(&popup->field, literal_of(&popup->arena, colour_of_channels(popup->channels)), true);
}

bool colour_key(struct popup *popup, uint32_t key)
{
    const double now = popup->channels[popup->chosen];
    if (key == KEY_ARROW_UP || key == 'k') {
        popup->chosen = (popup->chosen + COLOUR_CHANNELS - 1) % COLOUR_CHANNELS;
    } else if (key == KEY_ARROW_DOWN || key == 'j' || key == KEY_TAB) {
        popup->chosen = (popup->chosen + 1) % COLOUR_CHANNELS;
    } else if (key == KEY_ARROW_LEFT || key == 'h' || key == '-') {
        colour_slide(popup, now - SLIDER_STEP);
    } else if (key == KEY_ARROW_RIGHT || key == 'l' || key == '+') {
        colour_slide(popup, now + SLIDER_STEP);
    } else {
        if (popup->field.selected && key < KEY_ERASE && key > '#')
            field_set(&popup->field, "#", false);
        if (!field_key(&popup->field, key))
            return false;
        colour_read_field(popup);
    }
    return true;
}

const char *colour_lightened(struct arena *arena, uint32_t rgba, double by)
{
    double channels[COLOUR_CHANNELS];
    find_channels(rgba, channels);
    channels[LIGHTNESS] = CLAMP(channels[LIGHTNESS] + by, 0, 1);
    return literal_of(arena, colour_of_channels(channels));
}
