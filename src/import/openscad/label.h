/* The `text` node, which names a font and lacks its outlines. */
#ifndef CORBEL_IMPORT_OPENSCAD_LABEL_H
#define CORBEL_IMPORT_OPENSCAD_LABEL_H

#include "src/import/openscad/node.h"

struct shape *label_of_text(const struct visit *visit);

#endif
