/* Every setting by name: its help, and how its value is read. The commands' options and the
 * library's are these. */
#ifndef CORBEL_API_SETTING_TABLE_H
#define CORBEL_API_SETTING_TABLE_H

#include "src/api/settings.h"

/* A table of them ends with one that has no name. */
struct setting_spec {
    const char *name;   /* with its two dashes */
    const char *letter; /* with its dash, or NULL */
    uint32_t group;
    const char *help;
    const char *value; /* its name; NULL for a switch */
    /* False if the value is not valid, and the settings are then unfit for use. They may keep it.
     */
    bool (*set)(struct settings *settings, const char *value);
    const char *valid; /* completes "takes ..." */
    size_t switch_at;
};

extern const struct setting_spec setting_specs[];

/* A switch takes a NULL value. False after appending what is wrong to `error`. */
bool setting_apply(struct settings *settings, const struct setting_spec *spec, const char *value,
                   struct text *error);

#endif
