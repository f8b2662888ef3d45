#include "src/os/file_stamp.h"

#include <string.h>
#include <sys/stat.h>

struct file_stamp file_stamp_of(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return (struct file_stamp){0};
    return (struct file_stamp){status.st_dev, status.st_ino, status.st_size, status.st_ctim.tv_sec,
                               status.st_ctim.tv_nsec};
}

bool file_has_stamp(const char *path, const struct file_stamp *stamp)
{
    const struct file_stamp now = file_stamp_of(path);
    return memcmp(&now, stamp, sizeof now) == 0;
}
