#include "tui/editor/journal.h"

#include "src/base/hash.h"
#include "src/base/map.h"
#include "src/os/output_file.h"
#include "tui/editor/history.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* The first line is this and the hash of the saved text. The edited text follows. */
#define HEADING "corbel journal 1 "

/* An empty file beside the journals. A lock is on one of its bytes, chosen by a name's hash, so it
 * outlasts the renaming that writes a journal, and leaves nothing to clear up. */
#define LOCKS_NAME "locks"

/* The same however the path is spelt, and whether or not the file exists yet. */
static uint64_t hash_of_path(const char *path)
{
    char resolved[PATH_MAX];
    struct text full = {0};
    if (*path && realpath(path, resolved)) {
        text_add(&full, resolved);
    } else {
        const size_t folder = path_folder_length(path);
        text_format(&full, "%.*s.", (int)folder, path);
        const bool found = realpath(full.bytes, resolved);
        text_set_length(&full, 0);
        text_format(&full, "%s/%s", found ? resolved : "", path + folder);
    }
    const uint64_t hash = fnv_hash(full.bytes, full.length);
    text_free(&full);
    return hash;
}

static uint64_t hash_of(const struct text *text)
{
    return fnv_hash(text_string(text), text->length);
}

static const char *variable_or(const char *name, const char *fallback)
{
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

/* `state` is empty for the usual folder. */
static void add_state_stem(struct text *stem, const char *state, const char *path)
{
    if (*state)
        text_add(stem, state);
    else
        text_format(stem, "%s/.local/state", variable_or("HOME", ""));
    text_format(stem, "/corbel/%016" PRIx64 "-", hash_of_path(path));
}

static void make_folders(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
}

static struct flock lock_for(const char *path, short type)
{
    const char *name = path + path_folder_length(path);
    const uint64_t bits = hash_of_bytes(name, strlen(name)).low;
    return (struct flock){.l_type = type,
                          .l_whence = SEEK_SET,
                          .l_start = (off_t)(bits >> (66 - CHAR_BIT * sizeof(off_t))),
                          .l_len = 1};
}

/* By another process. Where there are no locks, nothing is. */
static bool is_locked(const struct journal *journal, const char *path)
{
    struct flock lock = lock_for(path, F_WRLCK);
    return fcntl(journal->locks->descriptor, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

static void set_locks(const struct journal *journal, short type)
{
    struct flock of_file = lock_for(journal->stems[JOURNAL_IN_STATE].bytes, type);
    struct flock of_journal = lock_for(journal->own.bytes, type);
    fcntl(journal->locks->descriptor, F_SETLK, &of_file);
    fcntl(journal->locks->descriptor, F_SETLK, &of_journal);
}

void journal_locks_close(struct journal_locks *locks)
{
    if (locks->is_open)
        close(locks->descriptor);
    locks->is_open = false;
}

/* Also makes the folder, and does both again if someone has removed it. */
static void take_locks(struct journal *journal)
{
    struct journal_locks *locks = journal->locks;
    struct text path = {0};
    text_format(&path, "%.*s" LOCKS_NAME, (int)path_folder_length(journal->own.bytes),
                journal->own.bytes);
    if (!locks->is_open || access(path.bytes, F_OK) != 0) {
        journal_locks_close(locks);
        make_folders(path.bytes);
        locks->descriptor = open(path.bytes, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
        locks->is_open = locks->descriptor >= 0;
    }
    set_locks(journal, F_RDLCK);
    text_free(&path);
}

void journal_open(struct journal *journal, struct journal_locks *locks, const char *path,
                  bool is_mesh)
{
    *journal = (struct journal){.locks = locks, .is_of_mesh = is_mesh};
    struct text *stems = journal->stems;
    const char *state = variable_or("XDG_STATE_HOME", "");
    add_state_stem(&stems[JOURNAL_OF_FIRST_RELEASE], state, path && !is_mesh ? path : "");
    struct text target = {0};
    if (path)
        file_written_path(path, &target);
    add_state_stem(&stems[JOURNAL_IN_STATE], *state == '/' ? state : "", text_string(&target));
    text_format(&stems[JOURNAL_BESIDE_FILE], "%s.unsaved-", path ? target.bytes : "untitled");
    text_format(&stems[JOURNAL_IN_TEMPORARY], "%s/corbel-%016" PRIx64 "-",
                variable_or("TMPDIR", "/tmp"), hash_of_path(text_string(&target)));
    text_free(&target);
    text_format(&journal->own, "%s%lld-%ld.journal", stems[JOURNAL_IN_STATE].bytes,
                (long long)time(NULL), (long)getpid());
    take_locks(journal);
}

void journal_close(struct journal *journal)
{
    if (journal->locks)
        set_locks(journal, F_UNLCK);
    for (size_t i = 0; i < JOURNAL_PLACES; i++)
        text_free(&journal->stems[i]);
    text_free(&journal->own);
    journal->locks = NULL;
}

bool journal_is_open_elsewhere(const struct journal *journal)
{
    return is_locked(journal, journal->stems[JOURNAL_IN_STATE].bytes);
}

static int write_to(const char *path, const struct text *saved, const struct text *edited)
{
    struct output_file file;
    const int error = output_file_open(&file, path);
    if (error)
        return error;
    fprintf(file.stream, HEADING "%016" PRIx64 "\n", hash_of(saved));
    fwrite(text_string(edited), 1, edited->length, file.stream);
    return output_file_commit(&file);
}

int journal_write(struct journal *journal, const struct text *saved, const struct text *edited)
{
    take_locks(journal);
    const int error = write_to(journal->own.bytes, saved, edited);
    journal->written = journal->written || !error;
    return error;
}

void journal_remove(struct journal *journal)
{
    if (journal->written)
        unlink(journal->own.bytes);
    journal->written = false;
}

/* Others may write in these folders, so the file is a new one that only its owner can read. */
static int write_to_new(char *pattern, const struct text *saved, const struct text *edited)
{
    const int descriptor = mkstemp(pattern);
    if (descriptor < 0)
        return errno;
    close(descriptor);
    const int error = write_to(pattern, saved, edited);
    if (error)
        unlink(pattern);
    return error;
}

int journal_rescue(struct journal *journal, const struct text *saved, const struct text *edited,
                   struct text *path)
{
    const size_t start = path->length;
    int error = 0;
    for (int place = JOURNAL_BESIDE_FILE; place <= JOURNAL_IN_TEMPORARY; place++) {
        text_format(path, "%sXXXXXX", journal->stems[place].bytes);
        error = write_to_new(path->bytes + start, saved, edited);
        if (!error) {
            journal_remove(journal); /* which holds older edits */
            break;
        }
        text_set_length(path, start);
    }
    return error;
}

struct search {
    const struct journal *journal;
    const struct text *saved;
    enum journal_place place;
    struct leftover *newest;
    double newest_at;
};

/* When it was written; minus infinity if it is not to be offered. */
static double read_leftover(const struct search *search, struct leftover *leftover)
{
    const char *path = leftover->path.bytes;
    struct text *text = &leftover->text;
    const bool is_rescued =
        search->place == JOURNAL_BESIDE_FILE || search->place == JOURNAL_IN_TEMPORARY;
    struct stat status;
    if (is_locked(search->journal, path) || lstat(path, &status) != 0 ||
        (is_rescued && status.st_uid != geteuid()) || file_read(path, true, text) != 0 ||
        strncmp(text_string(text), HEADING, strlen(HEADING)) != 0)
        return -INFINITY;
    char *end;
    leftover->file_changed =
        strtoull(text->bytes + strlen(HEADING), &end, 16) != hash_of(search->saved);
    /* Only the text that they started from tells which mesh such edits belong to. */
    if (search->place == JOURNAL_OF_FIRST_RELEASE && search->journal->is_of_mesh &&
        leftover->file_changed)
        return -INFINITY;
    text_splice(text, 0, (size_t)(end - text->bytes) + (*end == '\n'), "", 0);
    if (!same_text(text, search->saved))
        return (double)status.st_mtim.tv_sec + 1e-9 * (double)status.st_mtim.tv_nsec;
    unlink(path);
    return -INFINITY;
}

static void search_place(struct search *search)
{
    const char *stem = search->journal->stems[search->place].bytes;
    const int folder_length = (int)path_folder_length(stem);
    const char *prefix = stem + folder_length;
    struct text folder = {0};
    text_format(&folder, "%.*s.", folder_length, stem);
    DIR *listing = opendir(folder.bytes);
    text_free(&folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strncmp(entry->d_name, prefix, strlen(prefix)) != 0)
            continue;
        struct leftover found = {0};
        text_format(&found.path, "%.*s%s", folder_length, stem, entry->d_name);
        const double at = read_leftover(search, &found);
        if (at > search->newest_at) {
            leftover_free(search->newest);
            *search->newest = found;
            search->newest_at = at;
        } else {
            leftover_free(&found);
        }
    }
    closedir(listing);
}

bool journal_find(const struct journal *journal, const struct text *saved,
                  struct leftover *leftover)
{
    struct search search = {journal, saved, .newest = leftover, .newest_at = -INFINITY};
    for (; search.place < JOURNAL_PLACES; search.place++)
        search_place(&search);
    return isfinite(search.newest_at);
}

void leftover_free(struct leftover *leftover)
{
    text_free(&leftover->path);
    text_free(&leftover->text);
}
