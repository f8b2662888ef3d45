#include "src/mesh/pieces.h"

#include "src/base/random.h"
#include "src/os/crew.h"

enum { TRIANGLES_A_STEP = 16384 };

static struct crew crew_of(const struct mesh *mesh)
{
    return (struct crew){.pool = mesh->pool};
}

/* A point's leader only ever changes to an earlier point of its piece, so threads need no lock, and
 * the first point ends up leading whatever they do. */
struct linking {
    const struct mesh *mesh;
    uint32_t *leaders;
};

static uint32_t piece_of(const struct linking *linking, uint32_t point)
{
    uint32_t *leaders = linking->leaders;
    for (;;) {
        const uint32_t leader = __atomic_load_n(&leaders[point], __ATOMIC_RELAXED);
        const uint32_t next = __atomic_load_n(&leaders[leader], __ATOMIC_RELAXED);
        if (next == leader)
            return leader;
        __atomic_store_n(&leaders[point], next, __ATOMIC_RELAXED);
        point = next;
    }
}

/* Returns a point of the joined piece. */
static uint32_t link_pieces(const struct linking *linking, uint32_t a, uint32_t b)
{
    while (a != b) {
        uint32_t later = MAX(a, b);
        if (__atomic_compare_exchange_n(&linking->leaders[later], &later, MIN(a, b), false,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED))
            break;
        a = piece_of(linking, a);
        b = piece_of(linking, b);
    }
    return MIN(a, b);
}

static void link_triangles(void *context, struct range range)
{
    const struct linking linking = *(struct linking *)context;
    const struct triangle *triangles = linking.mesh->triangles.items;
    for (size_t i = range.first; i < range.end; i++) {
        uint32_t piece = piece_of(&linking, triangles[i].corners[0]);
        for (int corner = 1; corner < 3; corner++)
            piece = link_pieces(&linking, piece, piece_of(&linking, triangles[i].corners[corner]));
    }
}

const uint32_t *mesh_pieces(const struct mesh *mesh)
{
    uint32_t *leaders = ARENA_ARRAY(mesh->arena, uint32_t, mesh->points.count);
    for (uint32_t i = 0; i < mesh->points.count; i++)
        leaders[i] = i;
    crew_for(crew_of(mesh), mesh->triangles.count, TRIANGLES_A_STEP, link_triangles,
             &(struct linking){mesh, leaders});
    /* A leader is never after its point, so it is final by the time it is looked at. */
    for (uint32_t i = 0; i < mesh->points.count; i++)
        leaders[i] = leaders[leaders[i]];
    return leaders;
}

/* In a closed surface each edge is run once each way, so their hashes cancel. */
struct matching {
    const struct mesh *mesh;
    _Atomic uint64_t unmatched;
};

static void match_edges(void *context, struct range range)
{
    struct matching *matching = context;
    const struct triangle *triangles = matching->mesh->triangles.items;
    uint64_t unmatched = 0;
    for (size_t i = range.first; i < range.end; i++) {
        UNROLLED_FOR (int corner = 0; corner < 3; corner++) {
            const uint64_t from = triangles[i].corners[corner];
            const uint64_t to = triangles[i].corners[(corner + 1) % 3];
            const uint64_t way = (uint64_t)(from < to) - (uint64_t)(to < from);
            unmatched += way * random_mix(MIN(from, to) << 32 | MAX(from, to));
        }
    }
    atomic_fetch_add(&matching->unmatched, unmatched);
}

bool mesh_is_closed(const struct mesh *mesh)
{
    struct matching matching = {mesh, 0};
    crew_for(crew_of(mesh), mesh->triangles.count, TRIANGLES_A_STEP, match_edges, &matching);
    return atomic_load(&matching.unmatched) == 0;
}

struct share {
    uint32_t piece;
    double volume;
};

/* Some triangles, and what each run of them that lies in one piece adds to its volume. */
struct batch {
    size_t first;
    struct share *shares;
    size_t count;
};

struct weighing {
    const struct mesh *mesh;
    const uint32_t *pieces;
    double *volumes; /* by piece */
    size_t next;
    struct batch batches[RELAY_MOST_SLOTS];
};

static bool begin_batch(void *context, size_t slot)
{
    struct weighing *weighing = context;
    weighing->batches[slot].first = weighing->next;
    weighing->next += TRIANGLES_A_STEP;
    return weighing->batches[slot].first < weighing->mesh->triangles.count;
}

static void weigh_batch(void *context, size_t slot, size_t member)
{
    (void)member;
    struct weighing *weighing = context;
    const struct mesh *mesh = weighing->mesh;
    struct batch *batch = &weighing->batches[slot];
    const struct triangle *triangle = mesh->triangles.items + batch->first;
    const struct triangle *end =
        triangle + MIN(mesh->triangles.count - batch->first, TRIANGLES_A_STEP);
    size_t count = 0;
    while (triangle < end) {
        struct share share = {weighing->pieces[triangle->corners[0]], 0};
        for (; triangle < end && weighing->pieces[triangle->corners[0]] == share.piece; triangle++)
            share.volume += mesh_volume_under(mesh, triangle, share.piece);
        batch->shares[count++] = share;
    }
    batch->count = count;
}

static bool add_shares(void *context, size_t slot)
{
    const struct weighing *weighing = context;
    const struct batch *batch = &weighing->batches[slot];
    for (size_t i = 0; i < batch->count; i++)
        weighing->volumes[batch->shares[i].piece] += batch->shares[i].volume;
    return true;
}

bool mesh_is_solid(const struct mesh *mesh)
{
    if (!mesh_is_closed(mesh))
        return false;
    const size_t count = mesh->triangles.count;
    struct weighing weighing = {mesh, mesh_pieces(mesh),
                                .volumes = ARENA_ARRAY(mesh->arena, double, mesh->points.count)};
    const struct relay relay = {begin_batch, weigh_batch, add_shares, &weighing,
                                relay_slots(crew_of(mesh), count / TRIANGLES_A_STEP)};
    for (size_t i = 0; i < relay.slots; i++)
        weighing.batches[i].shares =
            arena_push(mesh->arena, MIN(count, TRIANGLES_A_STEP) * sizeof(struct share));
    crew_relay(crew_of(mesh), &relay);
    for (size_t i = 0; i < mesh->points.count; i++)
        if (weighing.volumes[i] < 0)
            return false;
    return true;
}
