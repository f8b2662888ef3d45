/* Images, and laying them on models. */
#include "src/ops/modelling.h"
#include "src/ops/table.h"

static bool give_image(struct op_call *call, const struct bitmap *bitmap)
{
    *(const struct bitmap **)op_result(call) = bitmap;
    return true;
}

static bool load_image(struct op_call *call)
{
    const struct mesh_file *file = pin_file(call, 0, FILE_AS_IMAGE);
    return file && give_image(call, file->bitmap);
}

static bool image(struct op_call *call)
{
    const struct block *list = pin_list(call, 0);
    uint32_t given;
    if (!pin_count(call, 1, "the number of columns", 0, BITMAP_MOST_SIDE, &given))
        return false;
    if (list->count == 0)
        return op_fail(call, "an image needs at least one colour");
    const size_t columns = given ? given : (size_t)round(sqrt((double)list->count));
    if (!given && columns * columns != list->count)
        return op_fail(call, "%zu colours do not make a square; say how many columns there are",
                       list->count);
    if (list->count % columns != 0)
        return op_fail(call, "%zu colours do not make whole rows of %zu", list->count, columns);
    const size_t rows = list->count / columns;
    if (MAX(rows, columns) > BITMAP_MOST_SIDE)
        return op_fail(call, "an image has at most %d pixels each way, not %zu by %zu",
                       BITMAP_MOST_SIDE, columns, rows);
    struct bitmap *bitmap = bitmap_new(&call->geometry->parts, (uint32_t)columns, (uint32_t)rows);
    for (size_t i = 0; i < list->count; i++)
        bitmap->levels[0].texels[i] = colour_to_rgba((const struct colour *)list->items + i);
    bitmap_finish(&call->geometry->parts, bitmap);
    call->fuel -= 8 * (int64_t)list->count;
    return give_image(call, bitmap);
}

static bool image_size(struct op_call *call)
{
    const struct bitmap_level *level = pin_image(call, 0)->levels;
    int64_t *sides = op_result(call);
    sides[0] = level->width;
    sides[1] = level->height;
    return true;
}

struct sample_outputs {
    struct colour colour;
    double grey;
};

static bool sample_image(struct op_call *call)
{
    const struct bitmap *bitmap = pin_image(call, 0);
    const struct bitmap_level *level = bitmap->levels;
    const double x = CLAMP(pin_float(call, 1), 0, 1) * (level->width - 1);
    const double y = (1 - CLAMP(pin_float(call, 2), 0, 1)) * (level->height - 1);
    struct sample_outputs outputs = {0};
    for (int i = 0; i < 4; i++) {
        const double column = floor(x) + (i & 1);
        const double row = floor(y) + (i >> 1);
        const double share = (1 - fabs(x - column)) * (1 - fabs(y - row));
        if (share <= 0)
            continue;
        const size_t texel = (size_t)row * level->width + (size_t)column;
        for (int k = 0; k < 4; k++)
            outputs.colour.channels[k] += share * rgba_channel(level->texels[texel], k) / 255;
        outputs.grey += share * bitmap_grey(bitmap, texel);
    }
    *(struct sample_outputs *)op_result(call) = outputs;
    return true;
}

static bool texture(struct op_call *call)
{
    const struct bitmap *bitmap = pin_image(call, 1);
    const double size = pin_float(call, 2);
    const double height = pin_float(call, 3);
    if (!(size > 0))
        return op_fail(call, "a texture's size must be above 0, not %g", size);
    const double natural = size * bitmap->levels[0].height / bitmap->levels[0].width;
    const struct texturing texturing = {bitmap, size, height > 0 ? height : natural, 1 / size};
    return check_not_negative(call, "a texture's height", height) &&
           give_remade(call, &(struct recipe){RECIPE_TEXTURE, .texturing = texturing});
}

static const struct op ops[] = {
    {"texture",
     "(model: Model, image: Image, size: Float = 1, height: Float = 0) -> (model: Model)", texture,
     .help = "Lays the image on every opaque face that has none yet, in place of its paint. It "
             "repeats every size metres across, and keeps its proportions unless it is given a "
             "height. Rows are level and run on from piece to piece. Pixels that are under half "
             "opaque are holes.",
     .example = "texture(cube(frame()), image([#b04030, #e8e0d0, #e8e0d0, #b04030]), 0.5)",
     .flags = OP_COSTLY, .words = "material uv map wallpaper"},
    {"load_image", "(path: String) -> (image: Image)", load_image,
     .help = "A PNG or JPEG file, named from the folder of the procedure's own.",
     .example = "load_image(\"wall.png\")", .flags = OP_KNOWS_PLACE,
     .words = "picture photo bitmap"},
    {"image", "(colours: [Colour], columns: Int = 0) -> (image: Image)", image,
     .help = "An image of the colours, row by row from the top: so many to a row, or else a "
             "square.",
     .example = "image([#000000, #ffffff], 2)", .flags = OP_COSTLY, .words = "pixels pattern"},
    {"image_size", "(image: Image) -> (columns: Int, rows: Int)", image_size,
     .help = "How many pixels it has each way.",
     .example = "image_size(image([#000000, #ffffff], 2))"},
    {"sample_image", "(image: Image, u: Float, v: Float) -> (colour: Colour, grey: Float)",
     sample_image,
     .help = "The colour at a place, from 0, 0 at the bottom left pixel to 1, 1 at the top right, "
             "blended between pixels. grey is the height that heightfield gives it, from 0 to 1.",
     .example = "sample_image(image([#000000, #ffffff], 2), 0.5, 0)", .words = "pixel lookup"},
};

const struct op_family image_ops = {"Images and textures", ops, COUNT_OF(ops)};
