#include "src/os/shared_library.h"

#include <dlfcn.h>
#include <string.h>

bool shared_libraries_can_load(void)
{
    return true;
}

void *shared_library_open(const char *name, const char **error)
{
    void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    *error = library ? NULL : dlerror();
    return library;
}

bool shared_library_find(void *library, const char *name, void *pointer)
{
    void *address = dlsym(library, name);
    memcpy(pointer, &address, sizeof address);
    return address;
}
