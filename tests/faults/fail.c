/* A library to preload, which fails some calls of one kind. The environment says which:
 *   FAIL_KIND    memory, own (only what the program itself allocates) or file
 *   FAIL_FIRST   how many calls succeed first
 *   FAIL_COUNT   how many then fail
 *   FAIL_MARK    a folder that is made when one does
 *   FAIL_UNNAMED if set, no file can be made without a name, as on NFS */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* The C library's own function, as `real`. */
#define FIND_REAL(name)                    \
    static __typeof__(name) *_Atomic real; \
    if (!real)                             \
    real = (__typeof__(name) *)dlsym(RTLD_NEXT, #name)

/* The parameters' names in the system's headers are reserved ones. */
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

static int failing_error; /* 0 while the program is being loaded */
static bool spares_libraries;
static long first;
static long count;
static atomic_long calls;

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

__attribute__((constructor)) static void read_environment(void)
{
    first = strtol(setting("FAIL_FIRST"), NULL, 10);
    count = strtol(setting("FAIL_COUNT"), NULL, 10);
    spares_libraries = strcmp(setting("FAIL_KIND"), "own") == 0;
    failing_error = strcmp(setting("FAIL_KIND"), "file") == 0 ? ENOSPC : ENOMEM;
}

static bool is_in_library(const void *code)
{
    Dl_info place;
    return dladdr(code, &place) && strstr(place.dli_fname, ".so");
}

#define fails(error) fails_for(error, __builtin_return_address(0))

static bool fails_for(int error, const void *caller)
{
    if (error != failing_error || (spares_libraries && is_in_library(caller)))
        return false;
    const long number = atomic_fetch_add(&calls, 1) - first;
    if (number < 0 || number >= count)
        return false;
    mkdir(setting("FAIL_MARK"), 0700);
    errno = error;
    return true;
}

void *malloc(size_t size)
{
    FIND_REAL(malloc);
    return fails(ENOMEM) ? NULL : real(size);
}

void *calloc(size_t items, size_t size)
{
    FIND_REAL(calloc);
    return fails(ENOMEM) ? NULL : real(items, size);
}

void *realloc(void *memory, size_t size)
{
    FIND_REAL(realloc);
    return fails(ENOMEM) ? NULL : real(memory, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    FIND_REAL(aligned_alloc);
    return fails(ENOMEM) ? NULL : real(alignment, size);
}

void *mmap(void *address, size_t length, int protection, int flags, int descriptor, off_t offset)
{
    FIND_REAL(mmap);
    return fails(ENOMEM) ? MAP_FAILED
                         : real(address, length, protection, flags, descriptor, offset);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                   void *context)
{
    FIND_REAL(pthread_create);
    return fails(ENOMEM) ? EAGAIN : real(thread, attributes, start, context);
}

int open(const char *path, int flags, ...)
{
    FIND_REAL(open);
    if ((flags & O_TMPFILE) == O_TMPFILE && *setting("FAIL_UNNAMED")) {
        errno = EOPNOTSUPP;
        return -1;
    }
    if (!(flags & O_CREAT) && (flags & O_TMPFILE) != O_TMPFILE)
        return real(path, flags);
    va_list arguments;
    va_start(arguments, flags);
    const mode_t mode = va_arg(arguments, mode_t);
    va_end(arguments);
    return fails(ENOSPC) ? -1 : real(path, flags, mode);
}

int fsync(int descriptor)
{
    FIND_REAL(fsync);
    return fails(ENOSPC) ? -1 : real(descriptor);
}

int fclose(FILE *stream)
{
    FIND_REAL(fclose);
    const int result = real(stream);
    return fails(ENOSPC) ? EOF : result;
}

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags)
{
    FIND_REAL(linkat);
    return fails(ENOSPC) ? -1 : real(from_folder, from, to_folder, to, flags);
}

ssize_t pwrite(int descriptor, const void *bytes, size_t length, off_t offset)
{
    FIND_REAL(pwrite);
    const bool grows = offset >= lseek(descriptor, 0, SEEK_END);
    return grows && fails(ENOSPC) ? -1 : real(descriptor, bytes, length, offset);
}

int rename(const char *from, const char *to)
{
    FIND_REAL(rename);
    return fails(ENOSPC) ? -1 : real(from, to);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
