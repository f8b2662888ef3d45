#include "src/io/plain_lines.h"

#include <math.h>
#include <stdlib.h>

enum {
    CHUNK_BYTES = 64 << 10,
    LONGEST_LINE = 1 << 20,
    LONGEST_LABEL = 32,
    LONGEST_NUMBER = 40,
    EXACT_DIGITS = 15,
    EXACT_POWERS = 22,
    SAMPLES = 256,
    SAMPLE_BYTES = 2048,
};

static bool is_digit(char byte)
{
    return (unsigned char)(byte - '0') < 10;
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static const char *add_digits(const char *at, uint64_t *number)
{
    uint64_t sum = *number;
    for (; is_digit(*at); at++)
        sum = 10 * sum + (uint64_t)(*at - '0');
    *number = sum;
    return at;
}

/* Returns its end, or NULL. A whole number and a power of ten that are both exact as doubles give
 * what strtod would, with one rounding. */
ALWAYS_INLINE const char *parse_decimal(const char *text, double *number, bool *is_whole)
{
    static const double powers[EXACT_POWERS + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    static const double signs[2] = {1, -1};
    const bool is_negative = *text == '-';
    const char *first = text + (is_negative | (*text == '+'));
    uint64_t whole = 0;
    const char *point = add_digits(first, &whole);
    const char *at = *point == '.' ? add_digits(point + 1, &whole) : point;
    const ptrdiff_t decimals = at > point ? at - point - 1 : 0;
    const ptrdiff_t digits = point - first + decimals;
    ptrdiff_t power = -decimals;
    if (*at == 'e' || *at == 'E') {
        const char *exponent = at + 1 + (at[1] == '-' || at[1] == '+');
        uint64_t size = 0;
        const char *end = add_digits(exponent, &size);
        if (end == exponent || end - exponent > 3)
            return NULL;
        power += at[1] == '-' ? -(ptrdiff_t)size : (ptrdiff_t)size;
        at = end;
    }
    if (digits == 0 || digits > LONGEST_NUMBER)
        return NULL;
    *is_whole = *is_whole && at == point && digits <= EXACT_DIGITS;
    const double exact = (double)(int64_t)whole * signs[is_negative];
    if (UNLIKELY(digits > EXACT_DIGITS || power < -EXACT_POWERS || power > EXACT_POWERS))
        *number = strtod(text, NULL);
    else
        *number = power < 0 ? exact / powers[-power] : exact * powers[power];
    return at;
}

/* From the first slash of a word. */
static const char *parse_slashed(const char *at, double numbers[2], bool *are_whole)
{
    for (int i = 0; i < 2; i++) {
        numbers[i] = 0;
        if (at && *at == '/' && *++at != '/')
            at = parse_decimal(at, &numbers[i], are_whole);
    }
    return at;
}

static const char *label_end(const char *at)
{
    const char *end = at;
    for (; (*at >= 'a' && *at <= 'z') || (*at == ' ' && at == end); at++)
        end = *at == ' ' ? end : at + 1;
    return end;
}

bool plain_line_parse(struct plain_line *line, const char *text, double *numbers, size_t room)
{
    const char *at = label_end(text);
    const size_t label_length = (size_t)(at - text);
    size_t count = 0;
    size_t words = 0;
    bool are_whole = true;
    for (;; words++) {
        const char *last_end = at;
        while (is_blank(*at))
            at++;
        if (is_line_end(*at))
            break;
        if ((at == last_end && at > text) || count + 3 > room)
            return false;
        at = parse_decimal(at, &numbers[count++], &are_whole);
        if (at && *at == '/') {
            at = parse_slashed(at, &numbers[count], &are_whole);
            count += 2;
        }
        if (!at)
            return false;
    }
    *line = (struct plain_line){text,
                                numbers,
                                (uint32_t)(at - text),
                                .count = (uint32_t)count,
                                .label_length = (uint8_t)label_length,
                                .are_whole = are_whole,
                                .are_triples = count > words};
    return label_length <= LONGEST_LABEL && at - text <= LONGEST_LINE &&
           (count == words || count == 3 * words);
}

/* The start of the first line that starts at or after a place, or the file's end. */
static const char *line_from(const struct scanner *scanner, const char *at)
{
    struct scanner rest = *scanner;
    if (at <= scanner->at)
        return scanner->at;
    rest.at = at - 1;
    scan_line(&rest);
    return rest.at;
}

struct chunk {
    const char *begin;
    const char *end;
    struct plain_line *lines;
    size_t count;
    double *numbers;
};

struct parsing {
    struct scanner *scanner;
    struct scanner whole; /* as that was at first */
    const struct line_reader *reader;
    const char *next;
    size_t most_lines; /* in a chunk. Any that do not fit are left to the scanner */
    size_t most_numbers;
    struct chunk chunks[RELAY_MOST_SLOTS];
};

static bool begin_chunk(void *context, size_t slot)
{
    struct parsing *parsing = context;
    struct chunk *chunk = &parsing->chunks[slot];
    chunk->begin = parsing->next;
    chunk->end = line_from(&parsing->whole,
                           chunk->begin + MIN(parsing->whole.end - chunk->begin, CHUNK_BYTES));
    parsing->next = chunk->end;
    return chunk->begin < chunk->end;
}

static void parse_chunk(void *context, size_t slot, size_t member)
{
    (void)member;
    struct parsing *parsing = context;
    struct chunk *chunk = &parsing->chunks[slot];
    size_t count = 0;
    size_t used = 0;
    /* A chunk's first gap takes in the line end before it. */
    const char *gap = chunk->begin;
    while (gap > parsing->whole.at && chunk->begin - gap < 2 && is_line_end(gap[-1]))
        gap--;
    for (const char *at = gap; count < parsing->most_lines; gap = at) {
        while (at < chunk->end && (is_blank(*at) || is_line_end(*at)))
            at++;
        if (at >= chunk->end)
            break;
        struct plain_line *line = &chunk->lines[count];
        if (plain_line_parse(line, at, chunk->numbers + used, parsing->most_numbers - used)) {
            line->gap = (uint32_t)MIN(at - gap, LONGEST_LINE);
            at += line->length;
            used += line->count;
            count++;
        } else {
            at = line_end(&parsing->whole, at);
        }
    }
    chunk->count = count;
}

static bool goes_on(const struct parsing *parsing)
{
    const bool *is_done = parsing->reader->is_done;
    return !parsing->scanner->error && !(is_done && *is_done);
}

static bool step_up_to(const struct parsing *parsing, const char *place)
{
    while (parsing->scanner->at < place && goes_on(parsing))
        parsing->reader->step(parsing->reader->context);
    return goes_on(parsing);
}

static bool read_chunk(void *context, size_t slot)
{
    const struct parsing *parsing = context;
    const struct chunk *chunk = &parsing->chunks[slot];
    const struct line_reader *reader = parsing->reader;
    struct scanner *scanner = parsing->scanner;
    for (const struct plain_line *line = chunk->lines; line < chunk->lines + chunk->count; line++) {
        if (!step_up_to(parsing, line->text - line->gap))
            return false;
        const char *before = scanner->at;
        if (before > line->text)
            continue;
        scanner->at = line->text + line->length;
        if (!reader->take(reader->context, line))
            scanner->at = before;
    }
    return step_up_to(parsing, chunk->begin);
}

bool read_lines(struct scanner *scanner, struct crew crew, struct arena *arena,
                const struct line_reader *reader)
{
    const size_t length = (size_t)(scanner->end - scanner->at);
    struct parsing parsing = {scanner,
                              *scanner,
                              reader,
                              scanner->at,
                              .most_lines = MIN(length, CHUNK_BYTES) / 6 + 1,
                              .most_numbers = MIN(length, CHUNK_BYTES) / 2 + 3};
    const struct relay relay = {begin_chunk, parse_chunk, read_chunk, &parsing,
                                relay_slots(crew, length / CHUNK_BYTES)};
    for (size_t i = 0; i < relay.slots; i++) {
        parsing.chunks[i].lines = ARENA_UNCLEARED(arena, struct plain_line, parsing.most_lines);
        parsing.chunks[i].numbers = ARENA_UNCLEARED(arena, double, parsing.most_numbers);
    }
    if (crew_relay(crew, &relay))
        step_up_to(&parsing, scanner->end);
    return !scanner->error && !stop_requested(crew.stop);
}

struct counting {
    const struct scanner *scanner;
    atomic_size_t lines;
};

static void count_range(void *context, struct range range)
{
    struct counting *counting = context;
    struct scanner rest = *counting->scanner;
    const char *end = rest.at + range.end;
    size_t lines = 0;
    for (rest.at = line_from(&rest, rest.at + range.first); rest.at < end; scan_line(&rest))
        lines += is_digit(*rest.at) || *rest.at == '-' || scan_word(&rest).length > 0;
    atomic_fetch_add(&counting->lines, lines);
}

size_t count_lines(const struct scanner *scanner, struct crew crew)
{
    const size_t length = (size_t)(scanner->end - scanner->at);
    struct counting counting = {scanner, 0};
    /* Each range looks for its first line, so a file of one long line must not have too many. */
    crew_for(crew, length, MAX(length / 64, CHUNK_BYTES), count_range, &counting);
    return atomic_load(&counting.lines);
}

double estimate_lines(const struct scanner *scanner, const char *first_word)
{
    const size_t stride = (size_t)(scanner->end - scanner->at) / SAMPLES;
    if (stride < 4 * SAMPLE_BYTES)
        return 0;
    size_t found = 0;
    struct scanner rest = *scanner;
    for (size_t i = 0; i < SAMPLES; i++) {
        const char *begin = scanner->at + i * stride;
        if (rest.at < begin)
            rest.at = line_from(scanner, begin);
        for (; rest.at < begin + SAMPLE_BYTES; scan_line(&rest))
            found += word_is(scan_word(&rest), first_word);
    }
    return floor(1.1 * (double)found * (double)stride / SAMPLE_BYTES);
}
