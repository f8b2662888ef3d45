#include "tui/editor/journal.h"

#include "src/base/map.h"
#include "src/os/output_file.h"
#include "tui/editor/history.h"

#include <dirent.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* The first line is this and the hash of the saved text. The edited text follows. */
#define HEADING "corbel journal 1 "

/* The same however the path is spelt, and whether or not the file exists yet. */
static uint64_t hash_of_path(const char *path)
{
    char resolved[PATH_MAX];
    struct text full = {0};
    if (path && realpath(path, resolved)) {
        text_add(&full, resolved);
    } else {
        const size_t folder = path ? path_folder_length(path) : 0;
        text_format(&full, "%.*s.", (int)folder, path ? path : "");
        const bool found = realpath(full.bytes, resolved);
        text_set_length(&full, 0);
        text_format(&full, "%s/%s", found ? resolved : "", path ? path + folder : "");
    }
    const uint64_t hash = fnv_hash(full.bytes, full.length);
    text_free(&full);
    return hash;
}

struct journal journal_for(const char *path)
{
    const char *state = getenv("XDG_STATE_HOME");
    const char *home = getenv("HOME");
    struct journal journal = {0};
    if (state && *state)
        text_add(&journal.stem, state);
    else
        text_format(&journal.stem, "%s/.local/state", home ? home : "");
    text_format(&journal.stem, "/corbel/%016" PRIx64 "-", hash_of_path(path));
    text_format(&journal.own, "%s%lld-%ld.journal", journal.stem.bytes, (long long)time(NULL),
                (long)getpid());
    return journal;
}

static void make_folders(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

static uint64_t hash_of(const struct text *text)
{
    return fnv_hash(text_string(text), text->length);
}

int journal_write(struct journal *journal, const struct text *saved, const struct text *edited)
{
    if (!journal->written)
        make_folders(journal->own.bytes);
    struct output_file file;
    int error = output_file_open(&file, journal->own.bytes);
    if (!error) {
        fprintf(file.stream, HEADING "%016" PRIx64 "\n", hash_of(saved));
        fwrite(text_string(edited), 1, edited->length, file.stream);
        error = output_file_commit(&file);
    }
    journal->written = journal->written || !error;
    return error;
}

void journal_remove(struct journal *journal)
{
    if (journal->written)
        unlink(journal->own.bytes);
    journal->written = false;
}

static bool read_leftover(struct leftover *leftover, const struct text *saved)
{
    struct text *text = &leftover->text;
    if (file_read(leftover->path.bytes, true, text) != 0 ||
        strncmp(text_string(text), HEADING, strlen(HEADING)) != 0)
        return false;
    char *end;
    leftover->file_changed = strtoull(text->bytes + strlen(HEADING), &end, 16) != hash_of(saved);
    text_splice(text, 0, (size_t)(end - text->bytes) + (*end == '\n'), "", 0);
    if (!same_text(text, saved))
        return true;
    unlink(leftover->path.bytes);
    return false;
}

bool journal_find(const struct journal *journal, const struct text *saved,
                  struct leftover *leftover)
{
    const size_t folder = path_folder_length(journal->stem.bytes);
    const char *prefix = journal->stem.bytes + folder;
    struct text folder_path = {0};
    text_append(&folder_path, journal->stem.bytes, folder);
    DIR *listing = opendir(folder_path.bytes);
    double newest = -1;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (strncmp(entry->d_name, prefix, strlen(prefix)) != 0)
            continue;
        struct leftover found = {0};
        struct stat status;
        text_format(&found.path, "%s%s", folder_path.bytes, entry->d_name);
        const bool usable = stat(found.path.bytes, &status) == 0 && read_leftover(&found, saved);
        const double at =
            usable ? (double)status.st_mtim.tv_sec + 1e-9 * (double)status.st_mtim.tv_nsec : -1;
        if (at > newest) {
            leftover_free(leftover);
            *leftover = found;
            newest = at;
        } else {
            leftover_free(&found);
        }
    }
    if (listing)
        closedir(listing);
    text_free(&folder_path);
    return newest >= 0;
}

void journal_free(struct journal *journal)
{
    text_free(&journal->stem);
    text_free(&journal->own);
}

void leftover_free(struct leftover *leftover)
{
    text_free(&leftover->path);
    text_free(&leftover->text);
}
