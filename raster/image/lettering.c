#include "raster/image/lettering.h"

#include <string.h>

void draw_rectangle(struct image *image, int left, int top, int width, int height, uint32_t rgba)
{
    for (int y = MAX(top, 0); y < MIN(top + height, image->height); y++)
        for (int x = MAX(left, 0); x < MIN(left + width, image->width); x++)
            image_row(image, y)[x] = rgba;
}

/* Five rows of three dots, as octal digits from the top. */
static unsigned shape_of(char letter)
{
    static const char letters[] = "0123456789.+-=_%abcdefghijklmnopqrstuvwxyz";
    static const uint16_t shapes[] = {
        075557, 026227, 071747, 071717, 055711, 074717, 074757, 071111, 075757, 075717, 000002,
        002720, 000700, 007070, 000007, 051245, 025755, 065656, 034443, 065556, 074647, 074644,
        034553, 055755, 072227, 011152, 055655, 044447, 057755, 065555, 025552, 065644, 025573,
        065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};
    const char *found =
        strchr(letters, letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
    return found ? shapes[found - letters] : 0;
}

void draw_letters(struct image *image, int left, int top, int dot, const char *text)
{
    for (; *text && left < image->width; text++, left += LETTER_WIDTH * dot)
        for (int i = 0; i < 15; i++)
            if (shape_of(*text) >> (14 - i) & 1)
                draw_rectangle(image, left + i % 3 * dot, top + i / 3 * dot, dot, dot, LABEL_INK);
}
