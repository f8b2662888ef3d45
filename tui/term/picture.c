#include "tui/term/picture.h"

#include "raster/encode/ascii.h"
#include "raster/encode/blocks.h"
#include "raster/encode/kitty.h"
#include "raster/encode/sixel.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct picture_form picture_form_for(const struct abilities *abilities, enum display wanted,
                                     int columns, int rows)
{
    if (abilities->is_terminal && columns > abilities->columns) {
        rows = MAX(rows * abilities->columns / columns, 1);
        columns = abilities->columns;
    }
    struct picture_form form = {
        .display = abilities_display(abilities, wanted),
        .depth = abilities->depth == COLOURS_NONE ? COLOURS_256 : abilities->depth,
        .width = columns * CELL_WIDTH,
        .height = rows * CELL_HEIGHT,
        .zoom = 1,
        .sixel_colours = abilities->sixel_colours,
        .columns = columns,
        .rows = rows,
        .cell_height = abilities->cell_height,
        .strip_rows = rows,
        .in_tmux = abilities->multiplexed && abilities->is_terminal,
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

void picture_form_resize(struct picture_form *form, const struct abilities *abilities,
                         const int size[2])
{
    assert(!display_is_text(form->display));
    double scale = 1;
    if (abilities->is_terminal && abilities->knows_cell_size)
        scale = fmin(scale, (double)(abilities->columns * abilities->cell_width) / size[0]);
    if (form->display == DISPLAY_SIXEL && abilities->sixel_width > 0)
        scale = fmin(scale, (double)abilities->sixel_width / size[0]);
    form->width = MAX((int)lround(size[0] * scale), 1);
    form->height = MAX((int)lround(size[1] * scale), 1);
}

void picture_form_in_place(struct picture_form *form, bool in_strips, int thrift)
{
    static const int zooms[PICTURE_MOST_THRIFT + 1] = {1, 2, 3, 6};
    assert(thrift >= 0 && thrift <= PICTURE_MOST_THRIFT);
    form->in_place = true;
    if (display_is_text(form->display)) {
        form->depth = thrift > 0 ? MIN(form->depth, COLOURS_256) : form->depth;
        return;
    }
    /* Every zoom covers the same pixels. */
    form->zoom = zooms[thrift];
    form->width = MAX(form->width / SIXEL_BAND, 1) * SIXEL_BAND / form->zoom;
    form->height = MAX(form->height / form->zoom, 1);
    if (form->display != DISPLAY_SIXEL || !(in_strips || form->in_tmux))
        return;
    if (in_strips)
        form->sixel_colours = MIN(form->sixel_colours, thrift > 0 ? 24 : 96);
    form->strip_rows = thrift > 0 ? 3 : 1;
    if (form->in_tmux)
        form->strip_rows =
            MAX(form->strip_rows, (form->rows + TMUX_MOST_STRIPS - 1) / TMUX_MOST_STRIPS);
    while (form->strip_rows * form->cell_height % SIXEL_BAND != 0)
        form->strip_rows++;
}

size_t picture_cost(const struct picture *picture)
{
    if (!display_is_text(picture->form.display))
        return picture->bytes.length;
    struct text bytes = {0};
    cell_grid_write(&bytes, &picture->grid);
    const size_t cost = bytes.length;
    text_free(&bytes);
    return cost;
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

/* For tmux, with fewer colours until it is small enough. */
static bool encode_strip(const struct picture_form *form, const struct image *strip,
                         struct stop *stop, struct text *out)
{
    const size_t start = out->length;
    for (int colours = form->sixel_colours;; colours /= 2) {
        if (!encode_sixel(strip, (struct sixel_options){colours, form->zoom}, stop, out))
            return false;
        if (!form->in_tmux || out->length - start <= TMUX_MOST_SIXEL_BYTES || colours < 4)
            return true;
        text_set_length(out, start);
    }
}

static bool encode_strips(struct picture *picture, const struct image *image, struct stop *stop)
{
    const struct picture_form *form = &picture->form;
    const int height = form->strip_rows < form->rows
                           ? form->strip_rows * form->cell_height / form->zoom
                           : image->height;
    for (int top = 0; top < image->height; top += height) {
        const struct image strip = {image->width, MIN(height, image->height - top),
                                    image_row(image, top)};
        if (!encode_strip(form, &strip, stop, &picture->bytes))
            return false;
        ARRAY_PUSH(NULL, &picture->strip_ends, picture->bytes.length);
    }
    return true;
}

static bool encode_for_kitty(struct picture *picture, const struct image *image, struct stop *stop)
{
    const struct picture_form *form = &picture->form;
    char keys[64] = "";
    if (form->in_place)
        snprintf(keys, sizeof keys, ",i=7391,p=1,C=1,c=%d,r=%d", form->columns, form->rows);
    const bool finished = encode_kitty(image, keys, stop, &picture->bytes);
    ARRAY_PUSH(NULL, &picture->strip_ends, picture->bytes.length);
    return finished;
}

static bool encode_for_iterm(struct picture *picture, const struct image *image, struct stop *stop)
{
    const struct picture_form *form = &picture->form;
    char keys[80] = "";
    if (form->in_place)
        snprintf(keys, sizeof keys, ";width=%d;height=%d;preserveAspectRatio=0", form->columns,
                 form->rows);
    const bool finished = encode_iterm(image, keys, stop, &picture->bytes);
    ARRAY_PUSH(NULL, &picture->strip_ends, picture->bytes.length);
    return finished;
}

bool picture_encode(struct picture *picture, const struct picture_form *form,
                    const struct image *image, struct stop *stop)
{
    picture->form = *form;
    picture->strip_ends.count = 0;
    text_set_length(&picture->bytes, 0);
    switch (form->display) {
    case DISPLAY_SIXEL:
        return encode_strips(picture, image, stop);
    case DISPLAY_KITTY:
        return encode_for_kitty(picture, image, stop);
    case DISPLAY_ITERM:
        return encode_for_iterm(picture, image, stop);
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
    free(picture->strip_ends.items);
}
