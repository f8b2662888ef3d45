#include "raster/image/srgb.h"

#include <pthread.h>

static pthread_once_t tables_once = PTHREAD_ONCE_INIT;
static struct srgb_tables tables;

static void fill_tables(void)
{
    for (int byte = 0; byte < 256; byte++)
        tables.to_linear[byte] = (float)srgb_to_linear(byte / 255.0);
    int byte = 0;
    for (int step = 0; step <= SRGB_STEPS; step++) {
        const float twice = 2.0F * (float)step / SRGB_STEPS;
        while (byte < 255 && twice > tables.to_linear[byte] + tables.to_linear[byte + 1])
            byte++;
        tables.from_linear[step] = (uint8_t)byte;
    }
}

const struct srgb_tables *srgb_tables(void)
{
    pthread_once(&tables_once, fill_tables);
    return &tables;
}
