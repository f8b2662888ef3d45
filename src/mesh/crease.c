#include "src/mesh/crease.h"

#include "src/maths/maths.h"

/* Where more faces than this share a point, each looks only at so many of them. */
enum { MOST_NEIGHBOURS = 128 };

enum { ITEMS_A_TASK = 8192 };

/* Normals that differ by less are one. */
#define SAME_DIRECTION (1 - 1e-9)

struct creasing {
    struct mesh *mesh;
    double least_cosine;
    struct vec3 *faces; /* their unit normals */
    double *weights;    /* by corner */
    struct vec3 *soft;  /* by point: the normal of all its corners, or else zero */
    uint32_t *ends;     /* by point: of its run in `corners` */
    uint32_t *corners;  /* 3 * triangle + corner, in runs by point */
};

static void list_corners(struct creasing *creasing)
{
    const struct mesh *mesh = creasing->mesh;
    const uint32_t count = 3 * (uint32_t)mesh->triangles.count;
    uint32_t *starts = ARENA_ARRAY(mesh->arena, uint32_t, mesh->points.count + 1);
    for (uint32_t i = 0; i < count; i++)
        starts[mesh->triangles.items[i / 3].corners[i % 3] + 1]++;
    for (size_t i = 0; i < mesh->points.count; i++)
        starts[i + 1] += starts[i];
    creasing->corners = ARENA_ARRAY(mesh->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        creasing->corners[starts[mesh->triangles.items[i / 3].corners[i % 3]]++] = i;
    creasing->ends = starts;
}

/* Files wind their faces either way, so in a two-sided mesh a face may count as turned over. */
static double cosine_between(const struct creasing *creasing, uint32_t corner, uint32_t other)
{
    const double cosine = vec3_dot(creasing->faces[corner / 3], creasing->faces[other / 3]);
    return creasing->mesh->two_sided ? fabs(cosine) : cosine;
}

static bool has_soft_edge(const struct creasing *creasing)
{
    for (uint32_t point = 0, i = 0; point < creasing->mesh->points.count; point++) {
        for (; i < creasing->ends[point]; i++) {
            for (uint32_t j = i + 1; j < MIN(creasing->ends[point], i + MOST_NEIGHBOURS); j++) {
                const double cosine =
                    cosine_between(creasing, creasing->corners[i], creasing->corners[j]);
                if (cosine >= creasing->least_cosine && cosine < SAME_DIRECTION)
                    return true;
            }
        }
    }
    return false;
}

/* In radians, to within 0.01, for a sine that is not negative. Both may be scaled alike. */
static double rough_angle(double sine, double cosine)
{
    const double t = (fabs(cosine) - sine) / (fabs(cosine) + sine + 1e-300);
    const double acute = MATHS_PI / 4 + (0.1963 * t * t - 0.9817) * t;
    return cosine < 0 ? MATHS_PI - acute : acute;
}

/* Its area times its angle, so that large faces stay flat however they are cut into triangles. */
static double weight_of(const struct mesh *mesh, uint32_t corner)
{
    const uint32_t *corners = mesh->triangles.items[corner / 3].corners;
    const struct vec3 here = mesh->points.items[corners[corner % 3]];
    const struct vec3 a = vec3_subtract(mesh->points.items[corners[(corner + 1) % 3]], here);
    const struct vec3 b = vec3_subtract(mesh->points.items[corners[(corner + 2) % 3]], here);
    const double area = vec3_length(vec3_cross(a, b));
    return area * rough_angle(area, vec3_dot(a, b));
}

static struct vec3 normal_at(const struct creasing *creasing, uint32_t at, uint32_t first,
                             uint32_t end)
{
    const uint32_t corner = creasing->corners[at];
    const struct vec3 own = creasing->faces[corner / 3];
    const double *weights = creasing->weights;
    struct vec3 sum = vec3(0, 0, 0);
    for (uint32_t i = at - MIN(at - first, MOST_NEIGHBOURS); i < MIN(end, at + MOST_NEIGHBOURS);
         i++) {
        const uint32_t other = creasing->corners[i];
        const struct vec3 face = creasing->faces[other / 3];
        const bool turned_over = creasing->mesh->two_sided && vec3_dot(face, own) < 0;
        if (cosine_between(creasing, corner, other) >= creasing->least_cosine)
            sum = vec3_step(sum, face, turned_over ? -weights[other] : weights[other]);
    }
    return vec3_length(sum) > 0 ? vec3_unit(sum) : own;
}

/* If so, every corner at the point has the same normal, to the bit. */
static bool is_soft_all_round(const struct creasing *creasing, uint32_t first, uint32_t end)
{
    if (end - first > MOST_NEIGHBOURS)
        return false;
    for (uint32_t i = first; i < end; i++)
        for (uint32_t j = first; j <= i; j++)
            if (vec3_dot(creasing->faces[creasing->corners[i] / 3],
                         creasing->faces[creasing->corners[j] / 3]) <
                MAX(creasing->least_cosine, 0.1))
                return false;
    return true;
}

struct chore {
    struct creasing *creasing;
    size_t count;
    void (*work)(struct creasing *creasing, size_t first, size_t end);
};

static void do_chore(void *context, size_t index, int thread)
{
    (void)thread;
    const struct chore *chore = context;
    chore->work(chore->creasing, index * ITEMS_A_TASK,
                MIN((index + 1) * ITEMS_A_TASK, chore->count));
}

static void share_out(struct chore chore)
{
    pool_for(chore.count > ITEMS_A_TASK ? chore.creasing->mesh->pool : NULL,
             (chore.count + ITEMS_A_TASK - 1) / ITEMS_A_TASK, do_chore, &chore);
}

static void find_faces(struct creasing *creasing, size_t first, size_t end)
{
    const struct mesh *mesh = creasing->mesh;
    for (size_t i = first; i < end; i++)
        creasing->faces[i] = vec3_unit(mesh_face_normal(mesh, &mesh->triangles.items[i]));
}

static void find_weights(struct creasing *creasing, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        UNROLLED_FOR (size_t corner = 3 * i; corner < 3 * i + 3; corner++)
            creasing->weights[corner] = weight_of(creasing->mesh, (uint32_t)corner);
}

static void find_soft_normals(struct creasing *creasing, size_t first, size_t end)
{
    for (size_t point = first; point < end; point++) {
        const uint32_t from = point > 0 ? creasing->ends[point - 1] : 0;
        const uint32_t to = creasing->ends[point];
        creasing->soft[point] = from < to && is_soft_all_round(creasing, from, to)
                                    ? normal_at(creasing, from, from, to)
                                    : vec3(0, 0, 0);
    }
}

static struct creasing start_creasing(struct mesh *mesh, double degrees)
{
    const size_t count = mesh->triangles.count;
    struct creasing creasing = {mesh, maths_sine_cosine(CLAMP(degrees, 0, 180)).cosine,
                                .faces = arena_push(mesh->arena, count * sizeof(struct vec3))};
    share_out((struct chore){&creasing, count, find_faces});
    list_corners(&creasing);
    return creasing;
}

static void give_normals(struct creasing creasing)
{
    struct mesh *mesh = creasing.mesh;
    const size_t count = mesh->triangles.count;
    creasing.weights = arena_push(mesh->arena, 3 * count * sizeof(double));
    creasing.soft = arena_push(mesh->arena, mesh->points.count * sizeof(struct vec3));
    share_out((struct chore){&creasing, count, find_weights});
    share_out((struct chore){&creasing, mesh->points.count, find_soft_normals});

    const struct mesh welded = *mesh;
    mesh->points.count = 0;
    mesh->points.capacity = welded.points.count + welded.points.count / 8 + 1;
    mesh->points.items = arena_push(mesh->arena, mesh->points.capacity * sizeof(struct vec3));
    mesh->normals.capacity = mesh->points.capacity;
    mesh->normals.items = arena_push(mesh->arena, mesh->points.capacity * sizeof(struct vec3));
    for (uint32_t point = 0, first = 0; point < welded.points.count;
         first = creasing.ends[point++]) {
        const size_t first_copy = mesh->points.count;
        const bool is_soft = !vec3_equal(creasing.soft[point], vec3(0, 0, 0));
        for (uint32_t i = first; i < creasing.ends[point]; i++) {
            const struct vec3 normal = is_soft
                                           ? creasing.soft[point]
                                           : normal_at(&creasing, i, first, creasing.ends[point]);
            size_t copy =
                mesh->points.count - MIN(mesh->points.count - first_copy, MOST_NEIGHBOURS);
            while (copy < mesh->points.count &&
                   vec3_dot(mesh->normals.items[copy], normal) < SAME_DIRECTION)
                copy++;
            if (copy == mesh->points.count) {
                mesh_add_point(mesh, welded.points.items[point]);
                ARRAY_PUSH(mesh->arena, &mesh->normals, normal);
            }
            mesh->triangles.items[creasing.corners[i] / 3].corners[creasing.corners[i] % 3] =
                (uint32_t)copy;
        }
    }
}

bool mesh_has_soft_edge(struct mesh *mesh, double degrees)
{
    const struct creasing creasing = start_creasing(mesh, degrees);
    return has_soft_edge(&creasing);
}

void mesh_give_normals(struct mesh *mesh, double degrees)
{
    give_normals(start_creasing(mesh, degrees));
}

void mesh_crease(struct mesh *mesh, double degrees)
{
    const struct creasing creasing = start_creasing(mesh, degrees);
    if (has_soft_edge(&creasing))
        give_normals(creasing);
}
