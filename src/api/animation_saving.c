#include "src/api/animation_saving.h"

#include "raster/encode/png.h"
#include "src/api/reports.h"
#include "src/base/memory.h"
#include "src/os/output_file.h"

#include <errno.h>

struct animation_saving {
    const struct destination *to;
    const struct animation *animation;
    struct pool *pool;
    struct diagnostics *list;
    struct output_file file;
    struct text bytes;
    bool is_saved;
};

static void draw_and_save(void *context)
{
    struct animation_saving *saving = context;
    const struct destination *to = saving->to;
    const struct animation *animation = saving->animation;
    struct text *bytes = &saving->bytes;
    struct png_frame frame = {0, (uint32_t)animation->count, animation->seconds,
                              .has_alpha = animation->has_alpha};
    int error = output_file_open(&saving->file, to->path);
    for (size_t i = 0; i < animation->count && !error; i++) {
        const struct image *image = animation->draw(animation->context, i);
        if (!image)
            return;
        text_set_length(bytes, 0);
        if (!encode_png_frame(image, &frame, saving->pool, to->stop, bytes)) {
            report_stop(saving->list, to->stop);
            return;
        }
        if (fwrite(bytes->bytes, 1, bytes->length, saving->file.stream) < bytes->length)
            error = errno;
        if (to->progress)
            to->progress(to->context, (double)(i + 1) / (double)animation->count);
    }
    if (spares_inputs(to->path, to->inputs, saving->list))
        saving->is_saved = report_written(saving->list, to->path,
                                          error ? error : output_file_commit(&saving->file));
}

bool save_animation(const struct destination *to, const struct animation *animation,
                    struct pool *pool, struct diagnostics *list)
{
    struct animation_saving saving = {to, animation, pool, .list = list};
    const bool has_room = memory_guard(draw_and_save, &saving);
    output_file_abandon(&saving.file);
    text_free(&saving.bytes);
    if (!has_room)
        memory_fail();
    return saving.is_saved;
}
