/* Nearly all of a large text file is plain lines: a few letters, and then numbers. Those are parsed
 * ahead on all threads. Anything else is left to the scanner, which alone gives errors. */
#ifndef CORBEL_IO_PLAIN_LINES_H
#define CORBEL_IO_PLAIN_LINES_H

#include "src/io/scanner.h"
#include "src/os/crew.h"

#include <string.h>

struct plain_line {
    const char *text;
    const double *numbers;
    uint32_t length;      /* up to the line's end */
    uint32_t gap;         /* the blanks and line ends before it */
    uint32_t count;       /* of numbers */
    uint8_t label_length; /* of the words in lower case that it starts with */
    bool are_whole;       /* all are written as integers */
    bool are_triples;     /* each word is a/b/c, a//c or a/b, and gives three, with 0 for a gap */
};

/* Parses the line at `text`, into room for so many numbers. False if it is not plain. */
bool plain_line_parse(struct plain_line *line, const char *text, double *numbers, size_t room);

static inline bool line_has_label(const struct plain_line *line, const char *label)
{
    return line->label_length == strlen(label) && memcmp(line->text, label, strlen(label)) == 0;
}

/* Both are called on the caller's thread, in the order of the file. */
struct line_reader {
    /* Offers the line that holds the scanner's next word, with the scanner at its end. False, with
     * nothing changed, to leave it to `step`. */
    bool (*take)(void *context, const struct plain_line *line);
    void (*step)(void *context); /* reads at least a word with the scanner */
    void *context;
    const bool *is_done; /* if not NULL, it ends the reading early */
};

/* Reads until the end of the file or an error. False after an error, or if it was stopped. */
bool read_lines(struct scanner *scanner, struct crew crew, struct arena *arena,
                const struct line_reader *reader);

/* How many of the lines that are left have a word. */
size_t count_lines(const struct scanner *scanner, struct crew crew);

/* A little over how many of those begin with a word, judged from a sample; 0 in a small file. */
double estimate_lines(const struct scanner *scanner, const char *first_word);

#endif
