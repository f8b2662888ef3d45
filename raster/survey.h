/* A coarse first look at what the picture shows, for placing shadows and finding occlusion. */
#ifndef CORBEL_RASTER_SURVEY_H
#define CORBEL_RASTER_SURVEY_H

#include "raster/crew.h"
#include "raster/ground.h"

/* A zeroed survey is ready to be taken. The arrays are by row. */
struct survey {
    struct view view;
    struct rays rays;
    float per_pixel;  /* its samples for each of the picture's pixels, each way */
    float *distances; /* local, along the view; infinite where there is nothing */
    struct vec3f *normals;
};

/* `pass` is the picture's, at one sample a pixel. The ground counts as a surface. */
void survey_take(struct survey *survey, struct crew *crew, const struct pass *pass,
                 const struct ground *ground);
void survey_free(struct survey *survey);

static inline size_t survey_index(const struct survey *survey, int x, int y)
{
    return (size_t)y * (size_t)survey->view.width + (size_t)x;
}

#endif
