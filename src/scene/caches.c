#include "src/scene/caches.h"

#include <errno.h>
#include <sys/stat.h>

#include "src/base/memory.h"
#include "src/base/suggest.h"
#include "src/os/file.h"

struct cache_reading {
    struct arena *arena;
    struct body_cache *cache;
    struct text content;
};

static void warn(struct body_cache *cache, struct diagnostics *diagnostics, struct span at,
                 const char *message)
{
    if (!cache->has_warned)
        diagnostics_add(diagnostics,
                        &(struct diagnostic){SEVERITY_WARNING, at, .message = message});
    cache->has_warned = true;
}

static bool is_older(const char *path, const char *than)
{
    struct stat own;
    struct stat other;
    if (stat(path, &own) != 0 || stat(than, &other) != 0)
        return false;
    return own.st_mtim.tv_sec != other.st_mtim.tv_sec ? own.st_mtim.tv_sec < other.st_mtim.tv_sec
                                                      : own.st_mtim.tv_nsec < other.st_mtim.tv_nsec;
}

static void read_cache(void *context)
{
    struct cache_reading *reading = context;
    struct body_cache *cache = reading->cache;
    cache->error = file_read(cache->path, true, &reading->content);
    if (!cache->error)
        cache->motions = motions_read(reading->arena, cache->path, &reading->content);
}

static struct body_cache *load_cache(struct arena *arena, const char *path)
{
    struct cache_reading reading = {arena, .cache = ARENA_NEW(arena, struct body_cache)};
    reading.cache->path = path;
    if (!memory_guard(read_cache, &reading))
        reading.cache->error = ENOMEM;
    text_free(&reading.content);
    return reading.cache;
}

bool cache_may_be_replaced(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0))
        return true;
    struct arena arena = {0};
    const bool is_plain = load_cache(&arena, path)->motions.is_plain;
    arena_free(&arena);
    return is_plain;
}

static void warn_if_old(struct body_cache *cache, const struct body *body,
                        struct diagnostics *diagnostics)
{
    if (!is_older(cache->path, body->at.source->path))
        return;
    const char *message = arena_format(
        &diagnostics->arena, "the cache '%s' is older than the scene; 'corbel bake' renews it",
        cache->path);
    diagnostics_add(diagnostics,
                    &(struct diagnostic){SEVERITY_WARNING, body->at, .message = message});
    cache->is_checked = true; /* one such warning is enough */
}

static struct body_cache *open_cache(struct arena *arena, const struct body *body,
                                     struct diagnostics *diagnostics)
{
    struct body_cache *cache = load_cache(arena, body->cache);
    if (cache->error == ENOENT)
        warn(cache, diagnostics, body->at,
             arena_format(
                 arena, "there is no cache '%s', so its bodies do not move; 'corbel bake' makes it",
                 cache->path));
    else if (cache->error)
        diagnostics_error(diagnostics, body->at, "cannot read '%s': %s", cache->path,
                          file_error(cache->error));
    else if (cache->motions.error)
        diagnostics_error(diagnostics, body->at, "%s", cache->motions.error);
    else
        warn_if_old(cache, body, diagnostics);
    return cache;
}

static const char *describe_absence(struct arena *arena, const struct body_cache *cache,
                                    const char *name)
{
    struct suggestion near = {.typed = name};
    for (size_t i = 0; i < cache->motions.all.count; i++)
        suggest_offer(&near, cache->motions.all.items[i]->name);
    return arena_format(
        arena,
        "the cache '%s' has no rows for '%s'%s, so it does not move; 'corbel bake' renews it",
        cache->path, name, near.best ? arena_format(arena, " (it has '%s')", near.best) : "");
}

cache_paths caches_load(struct arena *arena, actor_list actors, struct diagnostics *diagnostics)
{
    struct map caches = {0};
    cache_paths paths = {0};
    for (size_t i = 0; i < actors.count; i++) {
        struct actor *actor = actors.items[i];
        if (!object_is_active(&actor->object))
            continue;
        const struct body *body = actor->object.body;
        struct body_cache *cache = map_get(&caches, body->cache);
        if (!cache) {
            cache = open_cache(arena, body, diagnostics);
            map_put(arena, &caches, body->cache, cache);
            if (!cache->error)
                ARRAY_PUSH(arena, &paths, body->cache);
        }
        if (cache->error || cache->motions.error)
            continue;
        /* A spreadsheet may have dropped the apostrophe. */
        if (map_get(&cache->motions.by_name, actor->name))
            actor->name_in_cache = actor->name;
        else if (!cache->has_warned && !map_get(&cache->motions.by_name, actor->name_in_cache))
            warn(cache, diagnostics, actor->object.at, describe_absence(arena, cache, actor->name));
        actor->motions = &cache->motions;
        actor->cache = cache;
    }
    return paths;
}
