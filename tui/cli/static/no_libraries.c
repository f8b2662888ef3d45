/* A static glibc can load only libraries that match it exactly, so the one-file program loads none.
 */
#include "src/os/shared_library.h"

bool shared_libraries_can_load(void)
{
    return false;
}

void *shared_library_open(const char *name, const char **error)
{
    (void)name;
    *error = "the one-file program loads no libraries";
    return NULL;
}

bool shared_library_find(void *library, const char *name, void *pointer)
{
    (void)library;
    (void)name;
    (void)pointer;
    return false;
}
