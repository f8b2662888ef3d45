/* What the selection is, which decides the commands that apply. */
#ifndef CORBEL_TUI_EDITOR_SITUATION_H
#define CORBEL_TUI_EDITOR_SITUATION_H

#include "tui/editor/playhead.h"
#include "tui/editor/preview.h"
#include "tui/editor/workspace.h"

/* A command applies if any of its situations holds. */
enum situation {
    ALWAYS = 1 << 0,
    IN_PROC = 1 << 1,
    AT_FAULT = 1 << 2,
    AT_INPUT = 1 << 3,
    AT_ROW = 1 << 4,
    AT_PIN = 1 << 5,
    AT_OUTPUT = 1 << 6,
    IN_ROW = 1 << 7,      /* on it or on one of its pins */
    AT_ITEM = 1 << 8,     /* of a list */
    IN_LIST = 1 << 9,     /* on it or on one of its items */
    ON_LITERAL = 1 << 10, /* that can be nudged */
    ON_WIRE = 1 << 11,
    ON_CALL = 1 << 12, /* of a procedure */
    MANY_CALLS = 1 << 13,
    HAS_FAULTS = 1 << 14,
    HAS_TRAIL = 1 << 15,
    IS_BUSY = 1 << 16,
    IS_AIMING = 1 << 17,
    HAS_PINS = 1 << 18,
    IS_FLYING = 1 << 19,
    HAS_FAILED_BLOCKS = 1 << 20,
    SHOWS_HEAT = 1 << 21,
    SHOWS_TIER = 1 << 22, /* alone, or as nodes */
    HAS_NODE = 1 << 23,
    IS_ANIMATED = 1 << 24,
    IS_SCENE = 1 << 25,
    ON_KEYABLE = 1 << 26, /* a value that a curve can give */
    ON_CURVE = 1 << 27,   /* or on one of its pins */
    IN_LOOP = 1 << 28,    /* that is unfolded */
    IS_WRITABLE = 1 << 29,
    IS_INSPECTING = SHOWS_HEAT | SHOWS_TIER | HAS_NODE,

    AT_VALUE = AT_INPUT | AT_ROW | AT_PIN,
    AT_LINE = AT_VALUE | AT_OUTPUT | AT_FAULT,

    /* Not a situation: the command changes what is open, so that has to be writable. */
    WRITES = 1 << 30,
};

uint32_t situation_of(const struct workspace *workspace, const struct preview *preview,
                      const struct playhead *playhead);
/* The part of it that one line decides. */
uint32_t situation_of_line(const struct line *line);

/* The line whose literal a nudge changes: the selected one, or the one that it is wired to. NULL if
 * there is none. */
const struct line *situation_literal(const struct workspace *workspace);

/* A build that has run this long is shown as running. */
#define BUSY_SECONDS 0.3

#endif
