#include "tui/editor/text_editor.h"

/* The variables may hold options, so a shell reads them. The path it only passes on. */
#define SCRIPT "eval \"exec ${VISUAL:-${EDITOR:-vi}}\" '\"$@\"'"

void run_text_editor(struct workspace *workspace, struct terminal *terminal)
{
    workspace->wants_text_editor = false;
    const struct line *line = workspace_line(workspace);
    while (line && !line->at.source)
        line = line->above;
    const char *path = workspace_module(workspace)->document->source.path;
    struct arena arena = {0};
    char *const words[] = {"sh",
                           "-c",
                           SCRIPT,
                           "sh",
                           arena_format(&arena, "+%u", line ? span_position(line->at).line : 1),
                           arena_format(&arena, "%s%s", strchr("+-", *path) ? "./" : "", path),
                           NULL};
    if (!terminal_lend(terminal, "/bin/sh", words))
        workspace_say(workspace, TONE_ERROR, "The text editor failed; VISUAL or EDITOR names it");
    arena_free(&arena);
}
