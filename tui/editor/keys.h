/* The one table of commands. The keys, the status line, the palette and the help all read it. */
#ifndef CORBEL_TUI_EDITOR_KEYS_H
#define CORBEL_TUI_EDITOR_KEYS_H

#include "tui/editor/window.h"

struct editor;

/* One of them is set. */
struct command_function {
    void (*on_editor)(struct editor *editor, int argument);
    void (*on_workspace)(struct workspace *workspace, int argument);
};

struct command {
    const char *name; /* NULL for a heading, which has only help */
    uint32_t keys[3];
    uint32_t panes; /* a bit for each in which the keys work */
    uint32_t when;  /* the situations that it is for */
    struct command_function run;
    int argument;
    const char *help;
    const char *hint; /* for the status line, or NULL; neighbours with the same one share it */
};

extern const struct command key_table[];
extern const size_t key_table_count;

/* Whether its key would run it. */
bool command_is_ready(const struct command *command, uint32_t situation, enum pane focus);

/* Appends the names of its keys. */
void command_keys(const struct command *command, struct text *out);

/* A key while there is no popup. */
void keys_press(struct editor *editor, uint32_t key);

#endif
