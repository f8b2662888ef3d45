#include "src/os/output_file.h"

#include "src/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

static int open_temporary(struct output_file *file, const struct stat *existing)
{
    struct text name = {0};
    int descriptor;
    unsigned attempt = 0;
    do {
        text_set_length(&name, 0);
        text_append(&name, file->target, path_folder_length(file->target));
        text_format(&name, ".corbel-%ld-%u.tmp", (long)getpid(), attempt++);
        descriptor = open(name.bytes, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor < 0 && errno == EEXIST);
    if (descriptor < 0) {
        const int error = errno;
        text_free(&name);
        return error;
    }
    file->temporary = name.bytes;
    if (existing)
        fchmod(descriptor, existing->st_mode & 07777);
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
    if (exists && !S_ISREG(status.st_mode)) {
        file->stream = fopen(path, "wb");
        return file->stream ? 0 : errno;
    }
    /* Renaming would replace a file that its owner has made read-only. */
    if (exists && access(path, W_OK) != 0)
        return errno;
    file->target = exists ? realpath(path, NULL) : memory_string(path, strlen(path));
    const int error = file->target ? open_temporary(file, exists ? &status : NULL) : errno;
    if (error)
        output_file_abandon(file);
    return error;
}

int output_file_expect(const struct output_file *file, uint64_t bytes)
{
    struct statvfs disk;
    if (!file->temporary || fstatvfs(fileno(file->stream), &disk) != 0 || disk.f_blocks == 0)
        return 0;
    return bytes / disk.f_frsize > disk.f_bfree ? ENOSPC : 0;
}

static int finish_stream(struct output_file *file)
{
    FILE *stream = file->stream;
    file->stream = NULL;
    int error = 0;
    if (fflush(stream) != 0 || ferror(stream))
        error = errno ? errno : EIO;
    else if (file->temporary && file->durable && fsync(fileno(stream)) != 0)
        error = errno;
    if (stream != stdout && fclose(stream) != 0 && !error)
        error = errno;
    return error;
}

int output_file_commit(struct output_file *file)
{
    int error = finish_stream(file);
    if (!error && file->temporary && rename(file->temporary, file->target) != 0)
        error = errno;
    if (!error) {
        free(file->temporary);
        file->temporary = NULL;
    }
    output_file_abandon(file);
    return error;
}

void output_file_abandon(struct output_file *file)
{
    if (file->stream && file->stream != stdout)
        fclose(file->stream);
    if (file->temporary)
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
