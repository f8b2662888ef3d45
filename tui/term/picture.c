#include "tui/term/picture.h"

#include "raster/encode/ascii.h"
#include "raster/encode/blocks.h"
#include "raster/encode/kitty.h"
#include "raster/encode/sixel.h"

#include <stdio.h>

struct picture_form picture_form_for(const struct abilities *abilities, enum display wanted,
                                     int columns, int rows)
{
    struct picture_form form = {
        .display = abilities_display(abilities, wanted),
        .depth = abilities->depth == COLOURS_NONE ? COLOURS_256 : abilities->depth,
        .width = columns * CELL_WIDTH,
        .height = rows * CELL_HEIGHT,
        .zoom = 1,
        .sixel_colours = abilities->sixel_colours,
        .columns = columns,
        .rows = rows,
    };
    if (display_is_text(form.display))
        return form;
    form.width = MIN(columns * abilities->cell_width, IMAGE_MAX_SIDE);
    form.height = MIN(rows * abilities->cell_height, IMAGE_MAX_SIDE);
    if (form.display != DISPLAY_SIXEL)
        return form;
    if (abilities->sixel_width > 0 && abilities->sixel_height > 0) {
        form.width = MIN(form.width, abilities->sixel_width);
        form.height = MIN(form.height, abilities->sixel_height);
    }
    /* A part of a band would be padded into the row below. */
    form.height = MAX(form.height / SIXEL_BAND, 1) * SIXEL_BAND;
    return form;
}

void picture_suit_style(const struct picture_form *form, struct style *style, bool keep_background)
{
    if (form->display == DISPLAY_ASCII || (form->display == DISPLAY_BLOCKS && !keep_background)) {
        style->sky_rgba = 0;
        style->floor_rgba = 0;
        style->ground = style->ground == GROUND_SHADOW ? GROUND_NONE : style->ground;
    }
    if (form->display == DISPLAY_ASCII)
        style->quality = QUALITY_DRAFT;
}

bool picture_encode(struct picture *picture, const struct picture_form *form,
                    const struct image *image, struct stop *stop)
{
    char keys[64] = "";
    picture->form = *form;
    text_set_length(&picture->bytes, 0);
    switch (form->display) {
    case DISPLAY_SIXEL:
        return encode_sixel(image, (struct sixel_options){form->sixel_colours, form->zoom}, stop,
                            &picture->bytes);
    case DISPLAY_KITTY:
        if (form->in_place)
            snprintf(keys, sizeof keys, ",i=7391,p=1,C=1,c=%d,r=%d", form->columns, form->rows);
        return encode_kitty(image, keys, stop, &picture->bytes);
    case DISPLAY_BLOCKS:
        encode_blocks(image, form->depth, &picture->grid);
        return true;
    default:
        encode_ascii(image, &picture->grid);
        return true;
    }
}

void picture_free(struct picture *picture)
{
    cell_grid_free(&picture->grid);
    text_free(&picture->bytes);
}
