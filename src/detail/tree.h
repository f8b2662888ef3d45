/* An analysis as people read it: its calls, its operators, and the wires between them. */
#ifndef CORBEL_DETAIL_TREE_H
#define CORBEL_DETAIL_TREE_H

#include "src/vm/analysis.h"

/* The memory by kind, the calls as indented lines, and the rows that took most memory. Calls
 * that took less than `least_bytes` are left out. */
void tree_print_summary(const struct analysis *analysis, uint64_t least_bytes, struct text *out);

/* Every operator and call as an indented line, with the wires that it reads. */
void tree_print_operators(const struct analysis *analysis, struct text *out);

/* For Graphviz. */
void tree_print_graph(const struct analysis *analysis, struct text *out);

#endif
