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

#define OWN_CGROUPS "/proc/self/cgroup"
#define CGROUP_MOUNTS "/sys/fs/cgroup"

enum { SETTING_BYTES = 64 };

/* For each resource: in the unified hierarchy, and in version 1. */
static const struct limit_files {
    const char *controller;
    const char *limit;
    const char *period;
} limit_files[][2] = {
    [CGROUP_CORES] = {{"", "cpu.max", NULL}, {"cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"}},
    [CGROUP_MEMORY] = {{"", "memory.max", NULL}, {"memory", "memory.limit_in_bytes", NULL}},
};

/* The first line of a cgroup's file, or an empty one. */
static void read_setting(const char *folder, const char *name, char line[static SETTING_BYTES])
{
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *stream = fopen(path, "r");
    if (!stream || !fgets(line, SETTING_BYTES, stream))
        line[0] = '\0';
    if (stream)
        fclose(stream);
}

/* A quota counts as its share of a period, which follows it or has a file of its own. */
static double read_limit(const char *folder, const struct limit_files *files)
{
    char line[SETTING_BYTES];
    read_setting(folder, files->limit, line);
    char *rest;
    const long long limit = strtoll(line, &rest, 10);
    if (limit <= 0) /* "max", or -1 */
        return INFINITY;
    if (files->period)
        read_setting(folder, files->period, line);
    const long long period = strtoll(files->period ? line : rest, NULL, 10);
    if (period > 0)
        return (double)limit / (double)period;
    return files->period ? INFINITY : (double)limit;
}

/* A container sees its own cgroup at the mount, so the ancestors count even if the rest is gone. */
static double tightest_limit(const char *mounts, const char *path, const struct limit_files *files)
{
    double least = INFINITY;
    for (int length = (int)strlen(path); length >= 0; length--) {
        if (path[length] != '/' && path[length] != '\0')
            continue;
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s/%s%.*s", mounts, files->controller, length, path);
        least = fmin(least, read_limit(folder, files));
    }
    return least;
}

/* The path in a line such as "4:cpu,cpuacct:/a", or NULL if it is about other controllers. */
static const char *path_for(const char *line, const char *controller)
{
    const char *names = strchr(line, ':');
    const char *end = names ? strchr(names + 1, ':') : NULL;
    for (const char *at = names; end && at < end;) {
        const size_t length = strcspn(++at, ",:");
        if (length == strlen(controller) && strncmp(at, controller, length) == 0)
            return end + 1;
        at += length;
    }
    return NULL;
}

double cgroup_limit(const char *membership, const char *mounts, enum cgroup_resource resource)
{
    FILE *stream = fopen(membership, "r");
    if (!stream)
        return INFINITY;
    double least = INFINITY;
    for (char line[PATH_MAX]; fgets(line, sizeof line, stream);) {
        line[strcspn(line, "\n")] = '\0';
        for (size_t i = 0; i < COUNT_OF(limit_files[resource]); i++) {
            const char *path = path_for(line, limit_files[resource][i].controller);
            if (path)
                least = fmin(least, tightest_limit(mounts, path, &limit_files[resource][i]));
        }
    }
    fclose(stream);
    return least;
}

int system_cores(void)
{
    double cores = (double)sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        cores = CPU_COUNT(&allowed);
#endif
    cores = fmin(cores, ceil(cgroup_limit(OWN_CGROUPS, CGROUP_MOUNTS, CGROUP_CORES)));
    return (int)CLAMP(cores, 1, POOL_MAX_THREADS);
}

size_t system_memory(void)
{
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bytes = fmin(bytes, cgroup_limit(OWN_CGROUPS, CGROUP_MOUNTS, CGROUP_MEMORY));
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        bytes = fmin(bytes, (double)limit.rlim_cur);
    if (getrlimit(RLIMIT_DATA, &limit) == 0)
        bytes = fmin(bytes, (double)limit.rlim_cur);
    return (size_t)fmin(bytes, (double)(SIZE_MAX / 2));
}
