#include "tui/cli/report.h"

#include "src/api/reports.h"
#include "src/api/saving.h"

#include <stdio.h>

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

static enum status report_and_free(struct diagnostics *said)
{
    const enum status status = said->error_count ? STATUS_FAULT : STATUS_OK;
    report_diagnostics(said);
    diagnostics_free(said);
    return status;
}

enum status report_write(const char *path, int error)
{
    struct diagnostics said = {0};
    report_written(&said, path, error);
    return report_and_free(&said);
}

enum status write_and_free(const char *path, struct text *text)
{
    struct diagnostics said = {0};
    save_bytes(&(struct destination){.path = path}, text, &said);
    text_free(text);
    return report_and_free(&said);
}
