#include "src/ops/effects.h"

#include <string.h>

/* A file that is read again and again is looked for among the last few. */
enum { MOST_EFFECTS = 20000, RECENT_FILES = 64, USUAL_TEXT_BYTES = 64 };

static const char *copy_of(struct arena *arena, const char *text)
{
    return arena_string(arena, text, strlen(text));
}

static bool has_room(struct effects *effects)
{
    if (effects->is_recording && effects->notes.count + effects->files.count < MOST_EFFECTS)
        return true;
    effects_lose_track(effects);
    return false;
}

void effects_add_note(struct effects *effects, uint32_t maker, enum severity severity,
                      const char *message)
{
    effects->noted = effects_date(effects);
    if (!has_room(effects))
        return;
    const struct note_effect note = {effects->noted, copy_of(&effects->arena, message), maker,
                                     severity};
    ARRAY_PUSH(&effects->arena, &effects->notes, note);
}

/* It keeps its first stamp, which is out of date if the file has changed in between. */
static bool renew_recent_file(struct effects *effects, const char *path)
{
    struct file_effect *files = effects->files.items;
    const size_t count = effects->files.count;
    for (size_t i = count; i-- > count - MIN(count, RECENT_FILES);) {
        if (strcmp(files[i].path, path) != 0)
            continue;
        const struct file_effect renewed = {effects_date(effects), files[i].path, files[i].stamp};
        memmove(&files[i], &files[i + 1], (count - i - 1) * sizeof *files);
        files[count - 1] = renewed;
        return true;
    }
    return false;
}

void effects_add_file(struct effects *effects, const char *path, const struct file_stamp *stamp)
{
    if (renew_recent_file(effects, path) || !has_room(effects))
        return;
    const struct file_effect file = {effects_date(effects), copy_of(&effects->arena, path),
                                     stamp ? *stamp : file_stamp_of(path)};
    ARRAY_PUSH(&effects->arena, &effects->files, file);
}

void effects_add_all(struct effects *effects, const struct effect_list *list)
{
    for (size_t i = 0; i < list->note_count; i++)
        effects_add_note(effects, list->notes[i].maker, list->notes[i].severity,
                         list->notes[i].message);
    for (size_t i = 0; i < list->file_count; i++)
        effects_add_file(effects, list->files[i].path, &list->files[i].stamp);
    if (list->reads_time)
        effects_read_time(effects);
}

struct effect_list effects_since(const struct effects *effects, int64_t date)
{
    struct effect_list list = {.reads_time = effects->time_read > date};
    for (size_t i = effects->notes.count; i-- > 0 && effects->notes.items[i].date > date;) {
        list.notes = &effects->notes.items[i];
        list.note_count++;
    }
    for (size_t i = effects->files.count; i-- > 0 && effects->files.items[i].date > date;) {
        list.files = &effects->files.items[i];
        list.file_count++;
    }
    return list;
}

size_t effect_list_bytes(const struct effect_list *list)
{
    return list->note_count * (sizeof *list->notes + USUAL_TEXT_BYTES) +
           list->file_count * (sizeof *list->files + USUAL_TEXT_BYTES);
}

struct effect_list effect_list_copy(struct arena *arena, const struct effect_list *list)
{
    if (list->note_count + list->file_count == 0)
        return (struct effect_list){.reads_time = list->reads_time};
    struct note_effect *notes = arena_copy(arena, list->notes, list->note_count * sizeof *notes);
    struct file_effect *files = arena_copy(arena, list->files, list->file_count * sizeof *files);
    for (size_t i = 0; i < list->note_count; i++)
        notes[i].message = copy_of(arena, notes[i].message);
    for (size_t i = 0; i < list->file_count; i++)
        files[i].path = copy_of(arena, files[i].path);
    return (struct effect_list){notes, list->note_count, files, list->file_count, list->reads_time};
}

void effects_free(struct effects *effects)
{
    arena_free(&effects->arena);
    *effects = (struct effects){0};
}
