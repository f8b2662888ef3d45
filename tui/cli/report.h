/* What the commands print, and how they end. */
#ifndef CORBEL_TUI_CLI_REPORT_H
#define CORBEL_TUI_CLI_REPORT_H

#include "src/base/diagnostic.h"

enum status { STATUS_OK, STATUS_FAULT, STATUS_USAGE };

/* Prints an error that has no place in a file, and returns the status. */
enum status report_error(enum status status, const char *format, ...) PRINTF_LIKE(2);
void report_warning(const char *format, ...) PRINTF_LIKE(1);
void report_diagnostics(const struct diagnostics *diagnostics);

/* `error` is an errno value from writing the path, or 0. */
enum status report_write(const char *path, int error);

/* Writes the text to the path, whole or not at all, and frees it. "-" is standard output. */
enum status write_and_free(const char *path, struct text *text);

#endif
