/* Making a model of a skin, with the looks, the makers and the shading of the operands. */
#ifndef CORBEL_SOLID_DRESS_H
#define CORBEL_SOLID_DRESS_H

#include "src/solid/skin.h"

/* It is one mesh. False if it was stopped. */
bool skin_dress(const struct skin *skin, const struct geometry_pool *pool, struct model *model);

#endif
