#include "src/scene/ode.h"

#ifdef ODE_LIBRARY

#include "src/os/shared_library.h"

#define ODE_ENTRY(name) {#name, offsetof(struct ode, name)},

static const struct {
    const char *name;
    size_t offset;
} functions[] = {ODE_FUNCTIONS(ODE_ENTRY)};

/* Returns why the library will not do, or NULL. */
static const char *find_functions(struct ode *ode)
{
    const char *error;
    void *library = shared_library_open(ODE_LIBRARY, &error);
    if (!library)
        return error;
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (!shared_library_find(library, functions[i].name, (char *)ode + functions[i].offset))
            return ODE_LIBRARY " lacks a function";
    const bool is_double = ode->dCheckConfiguration("ODE_double_precision");
    if (is_double != (sizeof(dReal) == sizeof(double)))
        return ODE_LIBRARY " has another precision than this program was built for";
    return NULL;
}

bool ode_load(struct ode *ode, struct diagnostics *diagnostics)
{
    if (!shared_libraries_can_load()) {
        diagnostics_error(diagnostics, NOWHERE,
                          "the one-file program cannot simulate, though it plays caches; bake with "
                          "an ordinary build, which loads the Open Dynamics Engine");
        return false;
    }
    const char *error = find_functions(ode);
    if (error)
        diagnostics_error(diagnostics, NOWHERE,
                          "cannot simulate without the Open Dynamics Engine (libode-dev, "
                          "ode-devel): %s",
                          error);
    return !error;
}

#endif
