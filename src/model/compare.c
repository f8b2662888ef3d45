/* How a cluster is laid out depends on the threads, so clusters are compared by what they hold. */
#include "src/model/compare.h"

#include "src/base/digest.h"

#include <assert.h>

_Static_assert(sizeof(struct patch) == 8 + 6 * sizeof(void *), "compare any new field too");

enum { MOST_NESTING = 200, KNOWN_PAIRS = 64, TRIANGLES_FOR_ONE = 8 };

struct comparison {
    int64_t effort;
    int nesting;
    const struct part *same[KNOWN_PAIRS][2]; /* lately found so, which shared parts are again */
};

/* A primitive, or a part that places others, inside the looks around it. */
struct member {
    const struct primitive *primitive;
    const struct part *part;
    struct look look;
};

struct cluster {
    struct member members[MODEL_CLUSTER];
    size_t count;
};

/* False if the part adds no look. */
static bool look_of_part(const struct part *part, struct look *look)
{
    if (part->kind == PART_PAINT)
        *look = look_painted(part->rgba);
    else if (part->kind == PART_REPAINT)
        *look = look_repainted(part->rgba);
    else if (part->kind == PART_FINISH)
        *look = look_finished(part->finish);
    else
        return false;
    return true;
}

static const struct part *take_off_looks(const struct part *part, struct look *outer)
{
    for (struct look own; look_of_part(part, &own); part = part->child)
        *outer = look_within(own, *outer);
    return part;
}

static void gather_members(struct cluster *cluster, const struct part *part, struct look look)
{
    if (part->primitives == 0)
        return;
    part = take_off_looks(part, &look);
    if (part->kind == PART_PAIR) {
        gather_members(cluster, part->child, look);
        gather_members(cluster, part->second, look);
        return;
    }
    assert(cluster->count + (part->kind == PART_RUN ? part->primitives : 1) <= MODEL_CLUSTER);
    if (part->kind != PART_RUN)
        cluster->members[cluster->count++] = (struct member){.part = part, .look = look};
    for (uint64_t i = 0; part->kind == PART_RUN && i < part->primitives; i++)
        cluster->members[cluster->count++] =
            (struct member){&part->run[i], .look = look_within(part->run[i].look, look)};
}

static bool looks_are_same(struct look a, struct look b)
{
    return a.traits == b.traits && (a.rgba == b.rgba || look_coat(a) == COAT_NONE);
}

/* Either may be NULL. Numbers count by their bits, since 0 and -0 are written differently. */
static bool bytes_are_same(const void *a, const void *b, size_t count)
{
    return a == b || (a && b && memcmp(a, b, count) == 0);
}

static bool all_decals_are_same(const struct patch *a, const struct patch *b)
{
    if (!a->decals || !b->decals)
        return a->decals == b->decals;
    for (size_t i = 0; i < a->triangle_count; i++)
        if (!decals_are_same(&a->decals[i], &b->decals[i]))
            return false;
    return true;
}

static bool patches_are_same(const struct patch *a, const struct patch *b)
{
    const size_t point_bytes = a->point_count * sizeof(float[3]);
    return a->point_count == b->point_count && a->triangle_count == b->triangle_count &&
           a->two_sided == b->two_sided && a->starts_mesh == b->starts_mesh &&
           a->starts_stretch == b->starts_stretch && a->is_resolved == b->is_resolved &&
           all_decals_are_same(a, b) && bytes_are_same(a->points, b->points, point_bytes) &&
           bytes_are_same(a->normals, b->normals, point_bytes) &&
           bytes_are_same(a->colours, b->colours, a->triangle_count * sizeof *a->colours) &&
           bytes_are_same(a->shifts, b->shifts, a->triangle_count * sizeof *a->shifts) &&
           bytes_are_same(a->triangles, b->triangles, a->triangle_count * sizeof *a->triangles);
}

/* But for their looks. */
static bool primitives_are_same(struct comparison *comparison, const struct primitive *a,
                                const struct primitive *b)
{
    if (a->shape != b->shape || a->maker != b->maker || a->flat != b->flat ||
        a->sides != b->sides || !bytes_are_same(&a->origin, &b->origin, sizeof a->origin))
        return false;
    if (a->shape != SHAPE_PATCH)
        return bytes_are_same(a->edges, b->edges, sizeof a->edges);
    comparison->effort -= a->patch->triangle_count / TRIANGLES_FOR_ONE;
    return patches_are_same(a->patch, b->patch);
}

static bool parts_are_same(struct comparison *comparison, const struct part *a,
                           const struct part *b);

static bool placings_are_same(struct comparison *comparison, const struct part *a,
                              const struct part *b)
{
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case PART_MOVE:
        if (!bytes_are_same(a->move, b->move, sizeof *a->move))
            return false;
        break;
    case PART_TRANSFORM:
        if (a->transform->maker != b->transform->maker ||
            !bytes_are_same(&a->transform->map, &b->transform->map, sizeof a->transform->map))
            return false;
        break;
    case PART_NAME:
        if (strcmp(a->name, b->name) != 0)
            return false;
        break;
    case PART_DETAIL:
        break;
    default:
        return a == b;
    }
    return parts_are_same(comparison, a->child, b->child);
}

static bool clusters_are_same(struct comparison *comparison, const struct part *a,
                              const struct part *b)
{
    struct cluster first = {.count = 0};
    struct cluster second = {.count = 0};
    gather_members(&first, a, (struct look){0});
    gather_members(&second, b, (struct look){0});
    comparison->effort -= (int64_t)first.count;
    if (first.count != second.count)
        return false;
    for (size_t i = 0; i < first.count; i++) {
        const struct member *p = &first.members[i];
        const struct member *q = &second.members[i];
        if (!p->part != !q->part || !looks_are_same(p->look, q->look))
            return false;
        if (p->part ? !placings_are_same(comparison, p->part, q->part)
                    : !primitives_are_same(comparison, p->primitive, q->primitive))
            return false;
    }
    return true;
}

static bool large_parts_are_same(struct comparison *comparison, const struct part *a,
                                 const struct part *b)
{
    struct look first;
    struct look second;
    if (a->kind != b->kind)
        return false;
    if (a->kind == PART_PAIR)
        return parts_are_same(comparison, a->child, b->child) &&
               parts_are_same(comparison, a->second, b->second);
    if (look_of_part(a, &first) && look_of_part(b, &second))
        return looks_are_same(first, second) && parts_are_same(comparison, a->child, b->child);
    return placings_are_same(comparison, a, b);
}

static bool parts_are_same(struct comparison *comparison, const struct part *a,
                           const struct part *b)
{
    if (a == b || !a || !b)
        return a == b;
    const struct part **known = comparison->same[digest_add(0, (uintptr_t)a) % KNOWN_PAIRS];
    if (known[0] == a && known[1] == b)
        return true;
    if (--comparison->effort < 0 || comparison->nesting == MOST_NESTING ||
        a->primitives != b->primitives || a->triangles != b->triangles)
        return false;
    comparison->nesting++;
    const bool are_same = a->primitives <= MODEL_CLUSTER ? clusters_are_same(comparison, a, b)
                                                         : large_parts_are_same(comparison, a, b);
    comparison->nesting--;
    if (are_same) {
        known[0] = a;
        known[1] = b;
    }
    return are_same;
}

/* A transform above a transform merges with it. */
static bool is_transformed(const struct model *model)
{
    return model->run_length == 0 && model->part && model->part->kind == PART_TRANSFORM;
}

bool models_are_same(const struct model *a, const struct model *b, int64_t *effort)
{
    const struct part first = model_summary(a);
    const struct part second = model_summary(b);
    /* A lone primitive is moved itself, which rounds in another way. */
    if (!bytes_are_same(&a->extent, &b->extent, sizeof a->extent) ||
        (a->run_length == 1) != (b->run_length == 1) || is_transformed(a) != is_transformed(b) ||
        part_has_details(&first) || part_has_details(&second))
        return false;
    if (a->part == b->part && a->run_length == b->run_length)
        return true;
    struct comparison comparison = {.effort = *effort};
    const bool are_same = parts_are_same(&comparison, &first, &second);
    *effort = comparison.effort;
    return are_same;
}

static uint64_t add_first_primitive(uint64_t digest, const struct part *part)
{
    struct look look = {0};
    for (int steps = 0; part && part->primitives > 0 && steps < MOST_NESTING; steps++) {
        part = take_off_looks(part, &look);
        if (part->kind == PART_RUN) {
            look = look_within(part->run->look, look);
            digest = digest_add(digest, look_coat(look) == COAT_NONE ? 0 : look.rgba);
            return digest_add(digest, part->run->maker);
        }
        part = part->child;
    }
    return digest;
}

uint64_t model_digest(uint64_t digest, const struct model *model)
{
    const struct part summary = model_summary(model);
    digest =
        digest_words(digest_add(digest, summary.triangles), &model->extent, sizeof model->extent);
    return add_first_primitive(digest, &summary);
}
