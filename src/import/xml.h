/* XML files as trees of elements. */
#ifndef CORBEL_IMPORT_XML_H
#define CORBEL_IMPORT_XML_H

#include "src/base/array.h"
#include "src/base/diagnostic.h"

struct xml {
    const char *name;
    const char **attributes; /* names and values, ending in NULL */
    const char *text;        /* of an element without children */
    struct span at;
    struct xml *parent;
    ARRAY(struct xml *) children;
};

/* Whether this build can read XML. */
bool xml_is_available(void);

/* The root, or NULL after a diagnostic of the given severity. The spans last as long as the arena.
 */
const struct xml *xml_read(struct arena *arena, const char *path, enum severity severity,
                           struct diagnostics *diagnostics);

/* These never give NULL: what is absent is empty. */
const struct xml *xml_child(const struct xml *element, const char *name);
const struct xml *xml_child_with(const struct xml *element, const char *attribute,
                                 const char *value);
const char *xml_attribute(const struct xml *element, const char *name);

#endif
