#include "tui/editor/store.h"

#include "src/os/output_file.h"
#include "src/syntax/document.h"
#include "tui/editor/history.h"

#include <errno.h>

#define UNNAMED "untitled.corbel"
#define FIRST_PROC "proc main() -> (model: Model) {\n    model = empty()\n}\n"

/* A file with nothing to edit gets a procedure to start from. */
static void find_clean_text(struct store *store)
{
    copy_text(&store->clean, &store->saved);
    if (!store->is_main)
        return;
    struct document *document = document_parse("", text_string(&store->saved), store->saved.length);
    if (document->procs.count == 0 && document->errors.error_count == 0)
        text_add(&store->clean, store->clean.length ? "\n" FIRST_PROC : "corbel 1\n\n" FIRST_PROC);
    document_free(document);
}

int store_open(struct store *store, struct journal_locks *locks, const char *path)
{
    *store = (struct store){path, .named = true, .is_main = true};
    journal_open(&store->journal, locks, path, false);
    const int error = file_read(path, true, &store->saved);
    if (error && error != ENOENT)
        return error;
    store->has_existed = !error;
    find_clean_text(store);
    copy_text(&store->text, &store->clean);
    return 0;
}

void store_open_read(struct store *store, struct journal_locks *locks, const char *path,
                     const struct source *source)
{
    *store = (struct store){path, .named = true, .has_existed = true};
    journal_open(&store->journal, locks, path, false);
    text_append(&store->saved, source->text, source->length);
    copy_text(&store->clean, &store->saved);
    copy_text(&store->text, &store->saved);
}

void store_open_unnamed(struct store *store, struct journal_locks *locks, const char *suggestion,
                        const char *text)
{
    *store = (struct store){.path = suggestion ? suggestion : UNNAMED, .is_main = true};
    struct text mesh = {0};
    if (suggestion)
        text_append(&mesh, suggestion, path_stem_length(suggestion, ".corbel"));
    journal_open(&store->journal, locks, mesh.bytes, suggestion);
    text_free(&mesh);
    text_add(&store->saved, text ? text : "");
    find_clean_text(store);
    copy_text(&store->text, &store->clean);
}

void store_close(struct store *store)
{
    text_free(&store->text);
    text_free(&store->saved);
    text_free(&store->clean);
    journal_close(&store->journal);
    leftover_free(&store->leftover);
}

bool store_lacks(const struct store *store)
{
    return store->lost || !same_text(&store->text, &store->clean);
}

bool store_has_changed(struct store *store, struct text *on_disk)
{
    if (!store->named)
        return false;
    const int error = file_read(store->path, true, on_disk);
    store->has_existed = store->has_existed || !error;
    const int lost = error == ENOENT && !store->has_existed ? 0 : error;
    if (lost != store->lost)
        store->journalled = 0;
    store->lost = lost;
    return !error && !same_text(on_disk, &store->saved);
}

void store_accept(struct store *store, const struct text *on_disk)
{
    copy_text(&store->saved, on_disk);
    find_clean_text(store);
    store->journalled = 0;
}

int store_write(struct store *store, const char *path)
{
    const struct text *text = &store->text;
    /* A file with other hard links is written in place, which a crash could cut short. */
    store_write_journal(store);
    const int error = file_write(path, text_string(text), text->length);
    if (error)
        return error;
    copy_text(&store->saved, text);
    copy_text(&store->clean, text);
    journal_remove(&store->journal);
    if (!store->named || strcmp(path, store->path) != 0) {
        struct journal_locks *locks = store->journal.locks;
        journal_close(&store->journal);
        journal_open(&store->journal, locks, path, false);
    }
    store->path = path;
    store->named = true;
    store->has_existed = true;
    store->lost = 0;
    return 0;
}

int store_write_journal(struct store *store)
{
    if (store_lacks(store))
        return journal_write(&store->journal, &store->saved, &store->text);
    journal_remove(&store->journal);
    return 0;
}

void store_leave(struct store *store, struct text *report)
{
    struct text other = {0};
    store_has_changed(store, &other);
    text_set_length(&other, 0);
    int error = store_write_journal(store);
    if (error)
        error = journal_rescue(&store->journal, &store->saved, &store->text, &other);
    if (store_lacks(store) && report->length == 0)
        text_add(report, "stopped");
    if (error)
        text_format(report, "; %s unsaved edits are lost, as no journal could be written: %s",
                    store->journal.written ? "the latest" : "the", file_error(error));
    else if (store_lacks(store))
        text_format(report, "; start the editor again to recover the unsaved edits%s%s",
                    store->is_main ? "" : " of ", store->is_main ? "" : store->path);
    if (other.length > 0)
        text_format(report, ", which are in '%s'", other.bytes);
    text_free(&other);
}
