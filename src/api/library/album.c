#include "src/api/library/album.h"

#include "src/io/write.h"

#include <stdlib.h>

struct copied_image {
    corbel_image image;
    struct hash key;
    bool is_shown;
};

struct album_page {
    struct arena arena;
    struct copied_image *copy; /* NULL if there was no memory for it */
};

const corbel_image *album_image(struct album *album, const struct bitmap *bitmap)
{
    for (size_t i = 0; i < album->pages.count; i++) {
        const struct copied_image *copy = album->pages.items[i].copy;
        if (copy && hash_equal(copy->key, bitmap->key))
            return &copy->image;
    }
    ARRAY_PUSH(NULL, &album->pages, (struct album_page){.arena = {.budget = album->budget}});
    struct album_page *page = &ARRAY_LAST(&album->pages);
    const struct bitmap_level *level = bitmap->levels;
    const size_t count = (size_t)level->width * level->height;
    uint8_t *pixels = ARENA_ARRAY(&page->arena, uint8_t, 4 * count);
    for (size_t i = 0; i < count; i++)
        put_little_endian(pixels + 4 * i, level->texels[i]);
    const struct copied_image copy = {
        {bitmap->key.low, (int)level->width, (int)level->height, pixels, bitmap->has_holes},
        .key = bitmap->key};
    page->copy = arena_copy(&page->arena, &copy, sizeof copy);
    return &page->copy->image;
}

void album_keep_only(struct album *album, const corbel_mesh *const *meshes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (meshes[i]->image)
            ((struct copied_image *)meshes[i]->image)->is_shown = true;
    size_t kept = 0;
    for (size_t i = 0; i < album->pages.count; i++) {
        struct album_page *page = &album->pages.items[i];
        if (page->copy && page->copy->is_shown) {
            page->copy->is_shown = false;
            album->pages.items[kept++] = *page;
        } else {
            arena_free(&page->arena);
        }
    }
    album->pages.count = kept;
}

void album_free(struct album *album)
{
    album_keep_only(album, NULL, 0);
    free(album->pages.items);
}
