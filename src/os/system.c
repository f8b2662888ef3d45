#include "src/os/system.h"

#include "src/os/pool.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static double read_limit(const char *path)
{
    FILE *stream = fopen(path, "r");
    if (!stream)
        return INFINITY;
    char line[64];
    const bool has_line = fgets(line, sizeof line, stream) != NULL;
    fclose(stream);
    if (!has_line)
        return INFINITY;
    char *rest;
    const double limit = strtod(line, &rest);
    const double period = strtod(rest, NULL);
    if (limit <= 0) /* "max", or -1 */
        return INFINITY;
    return period > 0 ? limit / period : limit;
}

double cgroup_limit(const char *mount, const char *path, const char *file)
{
    double least = INFINITY;
    for (int length = (int)strlen(path); length >= 0; length--) {
        if (path[length] != '/' && path[length] != '\0')
            continue;
        char full[PATH_MAX];
        snprintf(full, sizeof full, "%s%.*s/%s", mount, length, path, file);
        least = fmin(least, read_limit(full));
    }
    return least;
}

/* `controller` is a version 1 controller, or "" for the unified hierarchy. */
static double own_cgroup_limit(const char *controller, const char *file)
{
    FILE *stream = fopen("/proc/self/cgroup", "r");
    if (!stream)
        return INFINITY;
    char mount[64];
    char field[64];
    snprintf(mount, sizeof mount, "/sys/fs/cgroup/%s", controller);
    snprintf(field, sizeof field, ":%s:", controller);
    double limit = INFINITY;
    for (char line[PATH_MAX]; fgets(line, sizeof line, stream);) {
        line[strcspn(line, "\n")] = '\0';
        const char *found = strstr(line, field);
        if (found)
            limit = cgroup_limit(mount, found + strlen(field), file);
    }
    fclose(stream);
    return limit;
}

int system_cores(void)
{
    double cores = (double)sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cores = CPU_COUNT(&allowed);
#endif
    cores = fmin(cores, ceil(own_cgroup_limit("", "cpu.max")));
    return (int)CLAMP(cores, 1, POOL_MAX_THREADS);
}

size_t system_memory(void)
{
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bytes = fmin(bytes, own_cgroup_limit("", "memory.max"));
    bytes = fmin(bytes, own_cgroup_limit("memory", "memory.limit_in_bytes"));
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        bytes = fmin(bytes, (double)limit.rlim_cur);
    if (getrlimit(RLIMIT_DATA, &limit) == 0)
        bytes = fmin(bytes, (double)limit.rlim_cur);
    return (size_t)fmin(bytes, (double)(SIZE_MAX / 2));
}
