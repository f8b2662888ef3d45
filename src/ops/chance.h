/* What other families share with the random operators. */
#ifndef CORBEL_OPS_CHANCE_H
#define CORBEL_OPS_CHANCE_H

#include "src/maths/noise.h"
#include "src/ops/op.h"

/* From four pins: the seed, the octaves, the roughness and the lacunarity. */
bool pins_noise(struct op_call *call, uint32_t first, struct noise *noise);

#endif
