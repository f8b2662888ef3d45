#include "src/syntax/comments.h"

#include <string.h>

/* Whether only indentation and one line end lie between the offsets. */
static bool on_next_line(const char *text, uint32_t from, uint32_t to)
{
    const char *at = text + from + strspn(text + from, " \t");
    at += *at == '\r';
    at += *at == '\n';
    return at + strspn(at, " \t") == text + to;
}

static void add_comment(const char *text, const struct token *comment, struct text *help)
{
    const uint32_t begin = comment->begin + (uint32_t)strspn(text + comment->begin, "/ \t");
    if (begin < comment->end)
        text_append(help, text + begin, comment->end - begin);
}

void comments_help(const struct document *document, struct span at, struct text *help)
{
    const char *text = document->source.text;
    const token_list *comments = &document->comments;
    const size_t after = token_search(comments, at.end);
    if (after < comments->count &&
        at.end + strspn(text + at.end, ", \t") == comments->items[after].begin) {
        add_comment(text, &comments->items[after], help);
        return;
    }
    const size_t end = token_search(comments, at.begin);
    size_t first = end;
    for (uint32_t below = at.begin; first > 0; below = comments->items[--first].begin) {
        const struct token *above = &comments->items[first - 1];
        if (!above->newlines || !on_next_line(text, above->end, below))
            break;
    }
    for (size_t i = first; i < end; i++) {
        text_add(help, i > first ? " " : "");
        add_comment(text, &comments->items[i], help);
    }
}
