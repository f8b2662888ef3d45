#include "src/model/decal.h"

#include <string.h>

struct decal decal_turned(struct decal decal)
{
    const struct decal old = decal;
    for (int corner = 1; corner < 3; corner++) {
        memcpy(decal.coordinates[corner], old.coordinates[3 - corner], sizeof old.coordinates[0]);
        decal.colours[corner] = old.colours[3 - corner];
    }
    return decal;
}

struct decal decal_within(const struct decal *decal, double shares[3][3])
{
    struct decal inner = *decal;
    for (int corner = 0; corner < 3; corner++) {
        double at[2] = {0};
        double channels[4] = {0};
        for (int old = 0; old < 3; old++) {
            for (int i = 0; i < 2; i++)
                at[i] += shares[corner][old] * decal->coordinates[old][i];
            for (int i = 0; i < 4; i++)
                channels[i] += shares[corner][old] * rgba_channel(decal->colours[old], i) / 255;
        }
        if (decal_has_coordinates(decal))
            decal_set_coordinates(&inner, corner, at[0], at[1]);
        inner.colours[corner] = rgba_pack(rgba_byte(channels[0]), rgba_byte(channels[1]),
                                          rgba_byte(channels[2]), rgba_byte(channels[3]));
    }
    return inner;
}

bool decals_are_same(const struct decal *a, const struct decal *b)
{
    const size_t start = offsetof(struct decal, coordinates);
    return bitmaps_are_same(a->bitmap, b->bitmap) &&
           memcmp((const char *)a + start, (const char *)b + start, sizeof *a - start) == 0;
}
