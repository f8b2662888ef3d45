#include "src/api/still.h"

#include "src/base/memory.h"

#include <stdlib.h>

struct still *still_new(struct synthesis *synthesis, double time)
{
    struct still *still = memory_zeroed(1, sizeof *still);
    *still = (struct still){1, fresh_serial(), synthesis_hold(synthesis), .time = time,
                            .is_animated = tapes_read_time(synthesis->tapes)};
    return still;
}

struct still *still_hold(struct still *still)
{
    if (still)
        still->holders++;
    return still;
}

void still_release(struct still *still)
{
    if (!still || --still->holders > 0)
        return;
    snapshot_free(still->snapshot);
    synthesis_free(still->synthesis);
    free(still);
}
