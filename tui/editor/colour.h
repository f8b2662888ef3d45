/* The colour picker: sliders for hue, saturation, lightness and opacity, beside the typed text. */
#ifndef CORBEL_TUI_EDITOR_COLOUR_H
#define CORBEL_TUI_EDITOR_COLOUR_H

#include "tui/editor/popup.h"

extern const char *const colour_channel_names[COLOUR_CHANNELS];

uint32_t colour_of_channels(const double channels[COLOUR_CHANNELS]);

/* Sets the sliders from the field, if that holds a colour. */
void colour_read_field(struct popup *popup);

/* Sets the chosen slider, and the field to match. */
void colour_slide(struct popup *popup, double to);

/* False if the key changed nothing. */
bool colour_key(struct popup *popup, uint32_t key);

/* The literal of a colour that is so much lighter. */
const char *colour_lightened(struct arena *arena, uint32_t rgba, double by);

#endif
