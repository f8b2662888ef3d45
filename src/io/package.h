/* Reading the XML files in a ZIP archive, element by element. It needs minizip and expat. */
#ifndef CORBEL_IO_PACKAGE_H
#define CORBEL_IO_PACKAGE_H

#include "src/io/read.h"

#if defined HAVE_MINIZIP && defined HAVE_EXPAT
#define HAVE_PACKAGES 1

/* Names come without their namespaces. Attributes are names and values, ending in NULL. */
struct xml_listener {
    void *context;
    void (*start)(void *context, const char *name, const char **attributes);
    void (*end)(void *context, const char *name);
};

/* Set the reading, whose file it is, and zero the rest. Close it even if memory has run out. */
struct package {
    struct mesh_reading *reading;
    void *archive;
    struct XML_ParserStruct *parser;
    const char *entry;
    const struct xml_listener *listener;
};

/* These are false after an error in the reading, which also stops the listening. */
bool package_open(struct package *package);
bool package_read(struct package *package, const char *entry, const struct xml_listener *listener);
void package_close(struct package *package);

/* An error at the line that has been reached. Returns false. */
bool package_fail(struct package *package, const char *format, ...) PRINTF_LIKE(2);

/* NULL if there is none. */
const char *attribute_named(const char **attributes, const char *name);

#endif

#endif
