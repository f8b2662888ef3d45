#include "tui/cli/report.h"

#include "src/os/output_file.h"

#include <string.h>

enum { MOST_DIAGNOSTICS_SHOWN = 25 };

static void print_diagnostic(const struct diagnostic *diagnostic)
{
    struct text text = {0};
    diagnostic_format(&text, diagnostic);
    fputs(text.bytes, stderr);
    text_free(&text);
}

static void print_message(enum severity severity, const char *format, va_list arguments)
{
    struct arena arena = {0};
    print_diagnostic(
        &(struct diagnostic){severity, .message = arena_vformat(&arena, format, arguments)});
    arena_free(&arena);
}

enum status report_error(enum status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(SEVERITY_ERROR, format, arguments);
    va_end(arguments);
    return status;
}

void report_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(SEVERITY_WARNING, format, arguments);
    va_end(arguments);
}

void report_diagnostics(const struct diagnostics *diagnostics)
{
    size_t shown[SEVERITY_NOTE + 1] = {0};
    size_t left_out = 0;
    for (size_t i = 0; i < diagnostics->all.count; i++) {
        const struct diagnostic *diagnostic = &diagnostics->all.items[i];
        /* The user asked for the notes, and what has no place is about the whole. */
        const bool is_exempt = diagnostic->severity == SEVERITY_NOTE || !diagnostic->at.source;
        if (is_exempt || shown[diagnostic->severity]++ < MOST_DIAGNOSTICS_SHOWN)
            print_diagnostic(diagnostic);
        else
            left_out++;
    }
    if (left_out > 0)
        fprintf(stderr, "corbel: and %zu more\n", left_out);
}

enum status report_write(const char *path, int error)
{
    if (!error)
        return STATUS_OK;
    if (strcmp(path, "-") == 0)
        return report_error(STATUS_FAULT, "cannot write to standard output: %s", file_error(error));
    return report_error(STATUS_FAULT, "cannot write '%s': %s", path, file_error(error));
}

enum status write_and_free(const char *path, struct text *text)
{
    struct output_file file;
    int error = output_file_open(&file, path);
    if (!error) {
        fwrite(text_string(text), 1, text->length, file.stream);
        error = output_file_commit(&file);
    }
    text_free(text);
    return report_write(path, error);
}
