/* What this process may use of the machine. */
#ifndef CORBEL_OS_SYSTEM_H
#define CORBEL_OS_SYSTEM_H

#include "src/base/common.h"

/* The cores in the affinity mask, or fewer under a cgroup's quota. */
int system_cores(void);

/* The least of the physical memory, the cgroups' limits and the resource limits. */
size_t system_memory(void);

/* The tightest limit in `file` over the cgroup at `path` below `mount` and its ancestors, or
 * infinity. A file of two numbers, quota and period, counts as their quotient. */
double cgroup_limit(const char *mount, const char *path, const char *file);

#endif
