#include "src/io/motion.h"

#include "src/io/records.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define PROVENANCE_OPENING "# baked for frames "

enum { FRAME, OBJECT, X, QW = X + 3, COLUMNS = QW + 4 };

static const char *const headings[COLUMNS] = {"frame", "object", "x",  "y", "z",
                                              "qw",    "qx",     "qy", "qz"};

struct table {
    struct scanner scanner;
    char separator;
    size_t columns[COLUMNS]; /* where each stands in a record */
    size_t width;
    struct motions motions;
};

/* Sets the columns if the record is a heading. */
static bool read_heading(struct table *table, const struct record *record)
{
    for (size_t column = 0; column < COLUMNS; column++) {
        size_t at = 0;
        while (at < record->cells.count &&
               !word_is(word_trimmed(record->cells.items[at]), headings[column]))
            at++;
        if (at == record->cells.count)
            return false;
        table->columns[column] = at;
    }
    table->width = record->cells.count;
    return true;
}

/* Passes over any titles, to the heading or else the first row, which tell the separator. */
static bool find_table(struct table *table)
{
    struct scanner *scanner = &table->scanner;
    struct record record = {0};
    do {
        for (const char *separator = ";\t,"; *separator; separator++) {
            struct scanner trial = *scanner;
            double frame;
            scan_record(&trial, *separator, &record);
            table->separator = *separator;
            if (read_heading(table, &record)) {
                scanner->at = trial.at;
                table->motions.is_plain = record.cells.count == COLUMNS;
                return true;
            }
            if (record.cells.count < COLUMNS)
                continue;
            if (!word_number(&trial, record.cells.items[0], &frame))
                break;
            for (size_t i = 0; i < COLUMNS; i++)
                table->columns[i] = i;
            table->width = COLUMNS;
            return true;
        }
    } while (scan_line(scanner));
    scanner->at = scanner->begin;
    return scanner_fail(
        scanner, "there is no table with the columns frame, object, x, y, z, qw, qx, qy and qz");
}

static bool add_row(struct table *table, const struct record *record)
{
    struct scanner *scanner = &table->scanner;
    if (!record_check_width(scanner, record, table->width, table->separator))
        return false;
    double n[COLUMNS];
    for (size_t i = 0; i < COLUMNS; i++) {
        const size_t at = table->columns[i];
        if (at >= record->cells.count || record->cells.items[at].length == 0)
            return scanner_fail(scanner, "this row has no '%s'", headings[i]);
        if (i != OBJECT && !word_number(scanner, word_trimmed(record->cells.items[at]), &n[i]))
            return false;
    }
    const struct vec3 axis = vec3(n[QW + 1], n[QW + 2], n[QW + 3]);
    const double length = sqrt(n[QW] * n[QW] + vec3_dot(axis, axis));
    if (length == 0 || !isfinite(length))
        return scanner_fail(scanner, "this quaternion is no rotation; 1, 0, 0, 0 is none at all");
    const struct word cell = record->cells.items[table->columns[OBJECT]];
    const char *name = arena_string(scanner->arena, cell.text, cell.length);
    struct motion *motion = map_get(&table->motions.by_name, name);
    if (!motion) {
        motion = ARENA_NEW(scanner->arena, struct motion);
        motion->name = name;
        map_put(scanner->arena, &table->motions.by_name, name, motion);
        ARRAY_PUSH(scanner->arena, &table->motions.all, motion);
    }
    ARRAY_PUSH(scanner->arena, &motion->samples,
               (struct motion_sample){n[FRAME],
                                      vec3(n[X], n[X + 1], n[X + 2]),
                                      {n[QW] / length, vec3_divide(axis, length)}});
    return true;
}

static bool scan_digest(struct scanner *scanner, uint64_t *digest)
{
    const struct word word = scan_word(scanner);
    char *end;
    *digest = strtoull(word.text, &end, 16);
    return word.length == 16 && end == word.text + word.length;
}

/* Any other comment is passed over. */
static void read_provenance(struct table *table, struct word cell)
{
    const size_t opening = strlen(PROVENANCE_OPENING);
    if (cell.length <= opening || strncmp(cell.text, PROVENANCE_OPENING, opening) != 0)
        return;
    table->motions.keeps_mirrors = true;
    struct arena *arena = table->scanner.arena;
    const char *rest = arena_string(arena, cell.text + opening, cell.length - opening);
    struct scanner words = scanner_start(arena, table->scanner.path, rest, strlen(rest));
    struct provenance read;
    if (word_number(&words, scan_word(&words), &read.first_frame) &&
        word_is(scan_word(&words), "to") &&
        word_number(&words, scan_word(&words), &read.last_frame) &&
        word_is(scan_word(&words), "from") && scan_digest(&words, &read.placing) &&
        scan_digest(&words, &read.sizing) && read.last_frame > read.first_frame)
        table->motions.provenance = read;
}

static int earliest_first(const void *first, const void *second)
{
    const double a = ((const struct motion_sample *)first)->frame;
    const double b = ((const struct motion_sample *)second)->frame;
    return (a > b) - (a < b);
}

static const char *sort_samples(struct arena *arena, const char *path, struct motion *motion)
{
    struct motion_sample *samples = motion->samples.items;
    qsort(samples, motion->samples.count, sizeof *samples, earliest_first);
    for (size_t i = 1; i < motion->samples.count; i++)
        if (samples[i].frame == samples[i - 1].frame)
            return arena_format(arena, "%s: '%s' has two rows for frame %g", path, motion->name,
                                samples[i].frame);
    return NULL;
}

struct motions motions_read(struct arena *arena, const char *path, const struct text *content)
{
    struct table table = {.scanner =
                              scanner_start(arena, path, text_string(content), content->length)};
    struct scanner *scanner = &table.scanner;
    records_check_encoding(scanner);
    struct record record = {0};
    for (bool more = !scanner->error && find_table(&table); more;
         more = !scanner->error && scan_line(scanner)) {
        scan_record(scanner, table.separator, &record);
        if (record_cell(&record, 0).length > 0 && record_cell(&record, 0).text[0] == '#')
            read_provenance(&table, record.cells.items[0]);
        else if (record.cells.count > 0)
            add_row(&table, &record);
    }
    table.motions.error = scanner->error;
    for (size_t i = 0; !table.motions.error && i < table.motions.all.count; i++)
        table.motions.error = sort_samples(arena, path, table.motions.all.items[i]);
    return table.motions;
}

void motions_write_heading(struct text *out)
{
    for (size_t i = 0; i < COLUMNS; i++)
        text_format(out, "%s%c", headings[i], i + 1 < COLUMNS ? ',' : '\n');
}

const char *motions_name_in_file(struct arena *arena, const char *name)
{
    return arena_format(arena, "%s%s", strchr("=+-@\t\r", name[0]) ? "'" : "", name);
}

/* Seven in all, or far from the origin as many as keep a micrometre. */
static int digits_for(double metres)
{
    int digits = 7;
    double limit = 10;
    while (fabs(metres) >= limit && digits < 17) {
        limit *= 10;
        digits++;
    }
    return digits;
}

void motions_write_sample(struct text *out, const char *name, const struct motion_sample *sample)
{
    text_format(out, "%.9g,", sample->frame);
    records_add_cell(out, name, strlen(name));
    for (int i = 0; i < 3; i++)
        text_format(out, ",%.*g", digits_for(sample->place.at[i]), sample->place.at[i]);
    const struct vec3 *axis = &sample->rotation.v;
    text_format(out, ",%.6f,%.6f,%.6f,%.6f\n", sample->rotation.w, axis->x, axis->y, axis->z);
}

void motions_write_provenance(struct text *out, const struct provenance *provenance)
{
    text_add(out, PROVENANCE_OPENING);
    text_add_float(out, provenance->first_frame);
    text_add(out, " to ");
    text_add_float(out, provenance->last_frame);
    text_format(out, " from %016" PRIx64 " %016" PRIx64 "\n", provenance->placing,
                provenance->sizing);
}
