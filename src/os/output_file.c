#include "src/os/output_file.h"

#include "src/base/memory.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif

enum { MOST_LINKS = 40, COPY_STEP = 16 << 10, MOST_ATTRIBUTE_BYTES = 4096 };

/* Paths are made on the stack: running out of memory must not leave a file half committed. */
struct path {
    char text[PATH_MAX + 64];
};

static struct path beside(const char *path, const char *name)
{
    struct path result;
    snprintf(result.text, sizeof result.text, "%.*s%s", (int)path_folder_length(path), path, name);
    return result;
}

static struct path path_of_descriptor(int descriptor)
{
    struct path path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

int file_written_path(const char *path, struct text *target)
{
    const size_t start = target->length;
    text_add(target, path);
    for (int links = 0; links < MOST_LINKS; links++) {
        char link[PATH_MAX];
        const ssize_t length = readlink(target->bytes + start, link, sizeof link);
        if (length <= 0)
            return errno == EINVAL || errno == ENOENT ? 0 : errno;
        text_set_length(target,
                        start + (*link == '/' ? 0 : path_folder_length(target->bytes + start)));
        text_append(target, link, (size_t)length);
    }
    return ELOOP;
}

/* Negative where the system or the folder has no such files, or no way to name them. */
static int open_unnamed(const char *target)
{
#ifdef O_TMPFILE
    const int descriptor = open(beside(target, ".").text, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
    if (descriptor < 0 || access(path_of_descriptor(descriptor).text, F_OK) == 0)
        return descriptor;
    close(descriptor);
#else
    (void)target;
#endif
    return -1;
}

/* Finds a free name for the unnamed file, or if the descriptor is negative for a new one. */
static int name_temporary(struct output_file *file, int *descriptor)
{
    char *name = file->temporary;
    const bool is_new = *descriptor < 0;
    for (unsigned attempt = 0;; attempt++) {
        snprintf(name, sizeof(struct path), "%.*s.corbel-%ld-%u.tmp",
                 (int)path_folder_length(file->target), file->target, (long)getpid(), attempt);
        if (is_new)
            *descriptor = open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (is_new ? *descriptor >= 0
                   : linkat(AT_FDCWD, path_of_descriptor(*descriptor).text, AT_FDCWD, name,
                            AT_SYMLINK_FOLLOW) == 0) {
            file->is_named = true;
            return 0;
        }
        if (errno != EEXIST)
            return errno;
    }
}

/* Access control lists are among them. The system's own labels are left to the system. */
static bool copy_attributes(const char *from, int to)
{
#ifdef __linux__
    char names[MOST_ATTRIBUTE_BYTES];
    char value[MOST_ATTRIBUTE_BYTES];
    const ssize_t length = listxattr(from, names, sizeof names);
    if (length < 0)
        return errno != ERANGE;
    for (const char *name = names; name < names + length; name += strlen(name) + 1) {
        if (strncmp(name, "security.", strlen("security.")) == 0)
            continue;
        const ssize_t size = getxattr(from, name, value, sizeof value);
        if (size < 0 || fsetxattr(to, name, value, (size_t)size, 0) != 0)
            return false;
    }
#else
    (void)from;
    (void)to;
#endif
    return true;
}

/* False if the new file could not take the place of the old in all but its content. */
static bool make_alike(int descriptor, const char *target, const struct stat *old)
{
    struct stat own;
    const bool has_owner =
        fstat(descriptor, &own) == 0 && ((own.st_uid == old->st_uid && own.st_gid == old->st_gid) ||
                                         fchown(descriptor, old->st_uid, old->st_gid) == 0);
    fchmod(descriptor, old->st_mode & 07777); /* it fails only where files have no modes */
    return has_owner && old->st_nlink == 1 && copy_attributes(target, descriptor);
}

static int open_temporary(struct output_file *file, const struct stat *existing)
{
    int descriptor = open_unnamed(file->target);
    const int error = descriptor < 0 ? name_temporary(file, &descriptor) : 0;
    if (error)
        return error;
    file->replaces = existing;
    file->in_place = existing && !make_alike(descriptor, file->target, existing);
    file->stream = fdopen(descriptor, "wb");
    if (file->stream)
        return 0;
    close(descriptor);
    return ENOMEM;
}

int output_file_open(struct output_file *file, const char *path)
{
    *file = (struct output_file){0};
    if (strcmp(path, "-") == 0) {
        file->stream = stdout;
        return 0;
    }
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (!exists && errno != ENOENT)
        return errno;
    if (exists && !S_ISREG(status.st_mode)) {
        file->stream = fopen(path, "wb");
        return file->stream ? 0 : errno;
    }
    /* Renaming would replace a file that its owner has made read-only. */
    if (exists && access(path, W_OK) != 0)
        return errno;
    file->temporary = memory_zeroed(1, sizeof(struct path));
    struct text target = {0};
    int error = file_written_path(path, &target);
    file->target = target.bytes;
    if (!error)
        error = open_temporary(file, exists ? &status : NULL);
    if (error)
        output_file_abandon(file);
    return error;
}

int output_file_expect(const struct output_file *file, uint64_t bytes)
{
    struct statvfs disk;
    if (!file->target || fstatvfs(fileno(file->stream), &disk) != 0 || disk.f_blocks == 0)
        return 0;
    return bytes / disk.f_frsize > disk.f_bfree ? ENOSPC : 0;
}

void output_file_reserve(const struct output_file *file, uint64_t bytes)
{
#ifdef __linux__
    /* ext4 puts a file on the disk before it takes the place of another, but not if its room was
     * reserved. A crash could then leave neither. */
    if (file->target && !file->replaces)
        fallocate(fileno(file->stream), FALLOC_FL_KEEP_SIZE, 0, (off_t)bytes);
#else
    (void)file;
    (void)bytes;
#endif
}

int output_file_write_at(const struct output_file *file, uint64_t offset, const void *bytes,
                         size_t count)
{
    assert(file->target);
    for (size_t done = 0; done < count;) {
        const ssize_t some = pwrite(fileno(file->stream), (const char *)bytes + done, count - done,
                                    (off_t)(offset + done));
        if (some <= 0)
            return some < 0 ? errno : EIO;
        done += (size_t)some;
    }
    return 0;
}

static int copy_range(int from, int to, off_t begin, off_t end)
{
    while (begin < end) {
        char bytes[COPY_STEP];
        ssize_t count = pread(from, bytes, (size_t)MIN(end - begin, COPY_STEP), begin);
        if (count > 0)
            count = pwrite(to, bytes, (size_t)count, begin);
        if (count <= 0)
            return count < 0 ? errno : EIO;
        begin += count;
    }
    return 0;
}

/* What lies past the old end goes first, as only that needs room and it can be taken back. */
static int copy_content(int from, int to, bool durable)
{
    const off_t length = lseek(from, 0, SEEK_END);
    const off_t old_length = lseek(to, 0, SEEK_END);
    int error = copy_range(from, to, old_length, length);
    if (!error && length > old_length && fsync(to) != 0) /* NFS tells of a quota only now */
        error = errno;
    if (error)
        return ftruncate(to, old_length) == 0 ? error : errno;
    error = copy_range(from, to, 0, MIN(length, old_length));
    if (!error && (ftruncate(to, length) != 0 || (durable && fsync(to) != 0)))
        error = errno;
    return error;
}

static int copy_over_target(const struct output_file *file)
{
    const int target = open(file->target, O_WRONLY | O_CLOEXEC);
    if (target < 0)
        return errno;
    const int error = copy_content(fileno(file->stream), target, file->durable);
    return close(target) == 0 || error ? error : errno;
}

static int close_stream(struct output_file *file)
{
    FILE *stream = file->stream;
    file->stream = NULL;
    return stream == stdout || fclose(stream) == 0 ? 0 : errno;
}

/* A new name is not on the disk until its folder is. Some folders cannot be opened or synced. */
static int sync_folder(const char *target)
{
    const int folder = open(beside(target, ".").text, O_RDONLY | O_CLOEXEC);
    if (folder < 0)
        return 0;
    const int error = fsync(folder) == 0 || errno == EINVAL ? 0 : errno;
    close(folder);
    return error;
}

static int replace_target(struct output_file *file)
{
    int descriptor = fileno(file->stream);
    if (file->durable && fsync(descriptor) != 0)
        return errno;
    int error = file->is_named ? 0 : name_temporary(file, &descriptor);
    if (!error)
        error = close_stream(file);
    if (error)
        return error;
    if (rename(file->temporary, file->target) != 0)
        return errno;
    file->is_named = false;
    return file->durable ? sync_folder(file->target) : 0;
}

int output_file_commit(struct output_file *file)
{
    assert(file->stream);
    int error;
    if (fflush(file->stream) != 0 || ferror(file->stream))
        error = errno ? errno : EIO;
    else if (!file->target)
        error = close_stream(file);
    else if (file->in_place)
        error = copy_over_target(file);
    else
        error = replace_target(file);
    output_file_abandon(file);
    return error;
}

void output_file_abandon(struct output_file *file)
{
    if (file->stream)
        close_stream(file);
    if (file->is_named)
        unlink(file->temporary);
    free(file->temporary);
    free(file->target);
    *file = (struct output_file){0};
}

int file_write(const char *path, const char *bytes, size_t length)
{
    struct output_file file;
    const int error = output_file_open(&file, path);
    if (error)
        return error;
    file.durable = true;
    fwrite(bytes, 1, length, file.stream);
    return output_file_commit(&file);
}
