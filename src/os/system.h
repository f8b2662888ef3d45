/* What this process may use of the machine. */
#ifndef CORBEL_OS_SYSTEM_H
#define CORBEL_OS_SYSTEM_H

#include "src/base/common.h"

/* The cores in the affinity mask, or fewer under a cgroup's quota. */
int system_cores(void);

/* The least of the physical memory, the cgroups' limits and the resource limits. */
size_t system_memory(void);

enum cgroup_resource { CGROUP_CORES, CGROUP_MEMORY };

/* The tightest limit, in cores or bytes, over the cgroups that the file `membership` lists and
 * their ancestors, or infinity. Those of either version lie below `mounts`. */
double cgroup_limit(const char *membership, const char *mounts, enum cgroup_resource resource);

#endif
