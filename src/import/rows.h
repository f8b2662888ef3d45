/* Writing a procedure's nodes as rows, each after those that it uses. */
#ifndef CORBEL_IMPORT_ROWS_H
#define CORBEL_IMPORT_ROWS_H

#include "src/import/procedure.h"

/* Fills in its text. Every procedure has its names. */
void procedure_translate(struct import *import, struct procedure *procedure);

#endif
