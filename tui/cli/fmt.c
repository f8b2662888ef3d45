#include "src/os/output_file.h"
#include "src/syntax/format.h"
#include "tui/cli/commands.h"

static enum status format_document(const struct document *document, bool check_only)
{
    const struct source *source = &document->source;
    struct text formatted = {0};
    document_format(document, &formatted);
    uint32_t same = 0;
    while (same < source->length && source->text[same] == formatted.bytes[same])
        same++;
    const bool changed = same < source->length || same < formatted.length;
    enum status status = STATUS_OK;
    if (check_only && changed) {
        struct diagnostics errors = {0};
        diagnostics_error(&errors, (struct span){source, same, same},
                          "this is not the canonical layout; run 'corbel fmt'");
        report_diagnostics(&errors);
        diagnostics_free(&errors);
        status = STATUS_FAULT;
    } else if (!check_only && (changed || strcmp(source->path, "-") == 0)) {
        status =
            report_write(source->path, file_write(source->path, formatted.bytes, formatted.length));
    }
    text_free(&formatted);
    return status;
}

static enum status format_file(const char *path, bool check_only)
{
    struct text content = {0};
    enum status status = read_source(path, &content);
    if (status == STATUS_OK) {
        struct document *document = document_parse(path, text_string(&content), content.length);
        report_diagnostics(&document->errors);
        status =
            document->errors.error_count ? STATUS_FAULT : format_document(document, check_only);
        document_free(document);
    }
    text_free(&content);
    return status;
}

enum status run_fmt(struct job *job)
{
    enum status status = STATUS_OK;
    for (size_t i = 0; i < job->options->words.count; i++)
        if (format_file(job->options->words.items[i], job->options->check) != STATUS_OK)
            status = STATUS_FAULT;
    return status;
}
