#include "src/maths/point_group.h"

#include "src/maths/angles.h"

double corner_angle(struct vec3 corner, struct vec3 next, struct vec3 previous)
{
    const struct vec3 a = vec3_subtract(next, corner);
    const struct vec3 b = vec3_subtract(previous, corner);
    return quick_atan2(vec3_length(vec3_cross(a, b)), vec3_dot(a, b));
}

static void add_face_normal(const struct vec3 *at, const struct group_face *face,
                            struct vec3 *normals)
{
    const int64_t *corners = face->corners;
    const size_t count = face->count;
    struct vec3 normal = vec3(0, 0, 0);
    for (size_t i = 0; i < count; i++)
        normal = vec3_add(normal, vec3_cross(at[corners[i]], at[corners[(i + 1) % count]]));
    for (size_t i = 0; i < count; i++) {
        const double angle = corner_angle(at[corners[i]], at[corners[(i + 1) % count]],
                                          at[corners[(i + count - 1) % count]]);
        normals[corners[i]] = vec3_step(normals[corners[i]], vec3_unit(normal), angle);
    }
}

void point_group_add_normals(const struct point_group *group, struct vec3 *normals)
{
    for (size_t i = 0; i < group->face_count; i++)
        add_face_normal(group->points, &group->faces[i], normals);
}

bool point_group_means(const struct point_group *group, const struct vec3 *normals,
                       struct vec3 means[2])
{
    double total = 0;
    means[0] = vec3(0, 0, 0);
    means[1] = vec3(0, 0, 0);
    for (size_t i = 0; i < group->count; i++) {
        const double weight = group->weights ? group->weights[i] : 1;
        means[0] = vec3_step(means[0], group->points[i], weight);
        means[1] = vec3_step(means[1], vec3_unit(normals[i]), weight);
        total += weight;
    }
    means[0] = vec3_divide(means[0], total);
    return total > 0;
}
