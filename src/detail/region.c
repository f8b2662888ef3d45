#include "src/detail/region.h"

#include <stdlib.h>

void select_region(struct selection *selection)
{
    while (selection->pending.count > 0) {
        sightings wave = selection->pending;
        selection->pending = (sightings){0};
        for (size_t i = 0; i < wave.count; i++)
            wave.items[i]->state = wave.items[i]->request.detail->feature >= selection->world.detail
                                       ? SIGHTING_FINE
                                       : SIGHTING_COARSE;
        selection_resolve(selection, &wave, INFINITY);
        free(wave.items);
    }
    selection_settle(selection);
}
