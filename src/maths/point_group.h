/* Weighted points on a surface, which stand for one place and one direction. */
#ifndef CORBEL_MATHS_POINT_GROUP_H
#define CORBEL_MATHS_POINT_GROUP_H

#include "src/maths/vec3.h"

struct group_face {
    const int64_t *corners; /* each is one of the points */
    size_t count;
};

struct point_group {
    size_t count;
    const struct vec3 *points;
    const double *weights; /* NULL if all are 1 */
    size_t face_count;
    const struct group_face *faces;
};

/* The angle between the directions from a corner to two other points. */
double corner_angle(struct vec3 corner, struct vec3 next, struct vec3 previous);

/* Adds each face's normal to those of its corners, by the angle that it has at each. */
void point_group_add_normals(const struct point_group *group, struct vec3 *normals);

/* The mean place, and the direction of the mean normal. False if no weight is above 0. */
bool point_group_means(const struct point_group *group, const struct vec3 *normals,
                       struct vec3 means[2]);

#endif
