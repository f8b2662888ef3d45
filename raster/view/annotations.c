#include "raster/view/annotations.h"

#include "raster/camera/view.h"
#include "raster/image/ink.h"
#include "src/base/memory.h"
#include "src/mesh/ray.h"

#define INK 0xff282420U
#define PAPER 0xd8ffffffU

enum { MOST_LIFTS = 8, BAR_EMS = 10 };

struct pixel_box {
    double left;
    double top;
    double right;
    double bottom;
};

struct annotating {
    struct renderer *renderer;
    const struct shot *shot;
    const struct annotations *asked;
    struct inking on;
    struct view view;
    double em; /* the height of a capital, by which all else is measured */
    int *corner;
    struct image spare;
    ARRAY(struct pixel_box) taken; /* by labels */
    bool is_done;
};

static struct caption caption(const struct annotating *figure, const char *text, size_t length)
{
    return caption_of(figure->on.arena, text, length, figure->em);
}

static void lay_paper(const struct annotating *figure, struct pixel_box box)
{
    ink_box(figure->on, (struct spot){round(box.left), round(box.top)},
            (struct spot){round(box.right - box.left), round(box.bottom - box.top)}, PAPER);
}

/* False if it is behind the camera or outside the picture. */
static bool find_spot(struct annotating *figure, const struct label *label, struct spot *spot)
{
    const struct part *model = figure->shot->model;
    struct vec3 at = label->at;
    if (label->lies_on_top && model) {
        struct ray_cast cast = {vec3(at.x, at.y, model->bounds.high.z + 1),
                                .direction = vec3(0, 0, -1)};
        struct arena scratch = {0};
        if (ray_cast(&cast, model, &scratch, figure->shot->stop) && isfinite(cast.distance))
            at.z = cast.from.z - cast.distance;
        arena_free(&scratch);
    }
    const struct clip_point point = view_clip(&figure->view, view_local(&figure->view, at));
    *spot = (struct spot){point.x / point.w, point.y / point.w};
    return point.w > 0 && spot->x >= 0 && spot->x <= figure->view.width && spot->y >= 0 &&
           spot->y <= figure->view.height;
}

static bool is_free(const struct annotating *figure, struct pixel_box box)
{
    for (size_t i = 0; i < figure->taken.count; i++) {
        const struct pixel_box *other = &figure->taken.items[i];
        if (box.left < other->right && other->left < box.right && box.top < other->bottom &&
            other->top < box.bottom)
            return false;
    }
    return box.top >= 0 && box.bottom <= figure->view.height;
}

/* Above its point, as low as there is room; or else below. False if there is none. */
static bool place_label(const struct annotating *figure, struct spot spot, double width,
                        struct pixel_box *box)
{
    const double em = figure->em;
    const double left = CLAMP(spot.x - width / 2, 0, fmax(figure->view.width - width, 0));
    for (int i = 0; i < 2 * MOST_LIFTS; i++) {
        const double away = em + 2.1 * em * (i % MOST_LIFTS);
        const double top = i < MOST_LIFTS ? spot.y - away - 1.9 * em : spot.y + away;
        *box = (struct pixel_box){left, top, left + width, top + 1.9 * em};
        if (is_free(figure, *box))
            return true;
    }
    return false;
}

/* All the stalks come first, so that none crosses a text. */
static void draw_labels(struct annotating *figure)
{
    const double em = figure->em;
    ARRAY(struct caption) texts = {0};
    for (size_t i = 0; i < figure->asked->label_count && !stop_requested(figure->shot->stop); i++) {
        const struct label *label = &figure->asked->labels[i];
        struct spot spot;
        struct pixel_box box;
        if (!find_spot(figure, label, &spot))
            continue;
        ink_dot(figure->on, spot, 0.3 * em, PAPER);
        ink_dot(figure->on, spot, 0.2 * em, INK);
        if (!place_label(figure, spot, em, &box))
            continue;
        const struct caption text = caption(figure, label->text, label->length);
        if (!place_label(figure, spot, text.width + em, &box))
            continue;
        ink_line(figure->on, spot, (struct spot){spot.x, box.top < spot.y ? box.bottom : box.top},
                 0.1 * em, INK);
        ARRAY_PUSH(figure->on.arena, &figure->taken, box);
        ARRAY_PUSH(figure->on.arena, &texts, text);
    }
    for (size_t i = 0; i < texts.count; i++) {
        const struct pixel_box box = figure->taken.items[i];
        lay_paper(figure, box);
        ink_caption(figure->on, &texts.items[i],
                    (struct spot){box.left + em / 2, round(box.top + 1.4 * em)}, INK);
    }
}

static void draw_colour_bar(const struct annotating *figure, const struct legend_line *line,
                            struct spot corner)
{
    const int width = (int)(BAR_EMS * figure->em);
    for (int x = 0; x < width; x++)
        ink_box(figure->on, (struct spot){round(corner.x) + x, round(corner.y)},
                (struct spot){1, round(figure->em)},
                rgba_along(line->colours, line->colour_count, (x + 0.5) / width));
}

/* From a top left corner. Returns its size, and without `draws` does no more. */
static struct spot lay_out_legend(const struct annotating *figure, struct spot corner, bool draws)
{
    const double em = figure->em;
    const double left = corner.x + 0.8 * em;
    struct spot size = {0, 0.8 * em};
    for (size_t i = 0; i < figure->asked->legend_count; i++) {
        const struct legend_line *line = &figure->asked->legend[i];
        const bool is_bar = line->colour_count > 1;
        const struct caption text = caption(figure, line->text, line->length);
        const struct caption high = caption(figure, line->high, line->high_length);
        const double indent = line->colour_count == 1 ? 2 * em : 0;
        const double top = corner.y + size.y;
        const double baseline = round(top + (is_bar ? 2.5 : 1) * em);
        size.x = fmax(size.x, (is_bar ? BAR_EMS * em : indent + text.width) + 1.6 * em);
        size.y += (is_bar ? 3.3 : 1.8) * em;
        if (!draws)
            continue;
        if (is_bar)
            draw_colour_bar(figure, line, (struct spot){left, top});
        else if (line->colour_count == 1)
            ink_box(figure->on, (struct spot){round(left), round(top)},
                    (struct spot){round(1.4 * em), round(1.1 * em)}, line->colours[0]);
        ink_caption(figure->on, &text, (struct spot){left + indent, baseline}, INK);
        ink_caption(figure->on, &high, (struct spot){left + BAR_EMS * em - high.width, baseline},
                    INK);
    }
    return figure->asked->legend_count > 0 ? size : (struct spot){0, 0};
}

static void draw_legend(const struct annotating *figure)
{
    const struct spot size = lay_out_legend(figure, (struct spot){0, 0}, false);
    const struct spot corner = {figure->on.image->width - size.x - figure->em, figure->em};
    lay_paper(figure, (struct pixel_box){corner.x, corner.y, corner.x + size.x, corner.y + size.y});
    lay_out_legend(figure, corner, true);
}

static struct caption caption_of_length(const struct annotating *figure, const char *before,
                                        double metres)
{
    const char *text =
        metres >= 1000  ? arena_format(figure->on.arena, "%s%g km", before, metres / 1000)
        : metres >= 0.1 ? arena_format(figure->on.arena, "%s%g m", before, metres)
                        : arena_format(figure->on.arena, "%s%g mm", before, metres * 1000);
    return caption(figure, text, strlen(text));
}

/* One, two or five times a power of ten, and no more than this. */
static double round_length(double most)
{
    const double power = pow(10, floor(log10(most)));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

/* These three stand side by side along the bottom. Each returns where the next may begin. */
static double draw_scale_bar(const struct annotating *figure, double left)
{
    const double em = figure->em;
    const double pixels_a_metre =
        figure->view.height / camera_height_at_target(&figure->shot->camera);
    const double metres = round_length(0.3 * figure->on.image->width / pixels_a_metre);
    const double width = metres * pixels_a_metre;
    const struct caption text = caption_of_length(figure, "", metres);
    const double room = fmax(width, text.width) + 1.6 * em;
    const double bottom = figure->on.image->height - em;
    lay_paper(figure, (struct pixel_box){left, bottom - 3.2 * em, left + room, bottom});
    ink_box(figure->on, (struct spot){round(left + (room - width) / 2), round(bottom - em)},
            (struct spot){width, ceil(0.35 * em)}, INK);
    ink_caption(figure->on, &text,
                (struct spot){left + (room - text.width) / 2, round(bottom - 1.6 * em)}, INK);
    return left + room + em;
}

static double draw_grid_spacing(const struct annotating *figure, double left)
{
    const struct shot *shot = figure->shot;
    const double em = figure->em;
    const struct caption text = caption_of_length(figure, "grid: ", shot_grid_spacing(shot));
    const double bottom = figure->on.image->height - em;
    lay_paper(figure,
              (struct pixel_box){left, bottom - 2 * em, left + text.width + 1.2 * em, bottom});
    ink_caption(figure->on, &text, (struct spot){left + 0.6 * em, round(bottom - 0.55 * em)}, INK);
    return left + text.width + 2.2 * em;
}

static double draw_axes(const struct annotating *figure, double left)
{
    static const uint32_t colours[3] = {0xff3030d0, 0xff209020, 0xffd06020};
    const double em = figure->em;
    const struct spot middle = {left + 3.5 * em, figure->on.image->height - 4.5 * em};
    for (int axis = 0; axis < 3; axis++) {
        const struct spot way = {figure->view.axes.right.at[axis], figure->view.axes.down.at[axis]};
        const double share = hypot(way.x, way.y);
        const struct caption name = caption(figure, &"XYZ"[axis], 1);
        if (share < 0.1)
            continue;
        const double to_name = 2.5 * em + em / share;
        ink_line(figure->on, middle,
                 (struct spot){middle.x + 2.5 * em * way.x, middle.y + 2.5 * em * way.y}, 0.2 * em,
                 colours[axis]);
        ink_caption(figure->on, &name,
                    (struct spot){middle.x + to_name * way.x - name.width / 2,
                                  middle.y + to_name * way.y + em / 2},
                    colours[axis]);
    }
    return left + 8.5 * em;
}

static struct pixel_box box_around(struct pixel_box a, struct pixel_box b)
{
    return (struct pixel_box){fmin(a.left, b.left), fmin(a.top, b.top), fmax(a.right, b.right),
                              fmax(a.bottom, b.bottom)};
}

/* Of the model and its labels, without the ground. False if it was stopped. */
static bool find_content(struct annotating *figure, struct pixel_box *box)
{
    struct image *mask = &figure->spare;
    struct shot plain = *figure->shot;
    plain.style =
        (struct style){QUALITY_DRAFT, plain.style.drawing, .cutaway = plain.style.cutaway};
    if (!render(figure->renderer, &plain, mask))
        return false;
    *box = (struct pixel_box){mask->width, mask->height, 0, 0};
    for (int y = 0; y < mask->height; y++)
        for (int x = 0; x < mask->width; x++)
            if (image_row(mask, y)[x] != 0)
                *box = box_around(*box, (struct pixel_box){x, y, x + 1, y + 1});
    for (size_t i = 0; i < figure->taken.count; i++)
        *box = box_around(*box, figure->taken.items[i]);
    if (box->right <= box->left)
        *box = (struct pixel_box){0, 0, mask->width, mask->height};
    return true;
}

/* What goes into the corners gets room beside the model, for which the background goes on. */
static bool crop(struct annotating *figure)
{
    const struct annotations *asked = figure->asked;
    struct image *image = figure->on.image;
    struct image *bare = &figure->spare;
    struct shot empty = *figure->shot;
    empty.model = NULL;
    empty.style.ground = GROUND_NONE;
    image_resize(bare, image->width, image->height);
    struct pixel_box box;
    if (!find_content(figure, &box) || !render(figure->renderer, &empty, bare))
        return false;
    const double em = figure->em;
    const struct spot legend = lay_out_legend(figure, (struct spot){0, 0}, false);
    const double below = asked->has_axes                             ? 8 * em
                         : asked->has_scale_bar || asked->tells_grid ? 4.2 * em
                                                                     : 0;
    const int margin = (int)ceil(em / 2);
    const int width = (int)fmin(box.right - box.left + 2 * margin + (legend.x ? legend.x + em : 0),
                                IMAGE_MAX_SIDE);
    const int height =
        (int)fmin(fmax(box.bottom - box.top + 2 * margin, legend.x ? legend.y + 2 * em : 0) + below,
                  IMAGE_MAX_SIDE);
    figure->corner[0] = (int)box.left - margin;
    figure->corner[1] = (int)box.top - margin;
    struct image cropped = {0};
    image_resize(&cropped, width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            const int from[2] = {x + figure->corner[0], y + figure->corner[1]};
            const int near[2] = {CLAMP(from[0], 0, image->width - 1),
                                 CLAMP(from[1], 0, image->height - 1)};
            const struct image *source = from[0] == near[0] && from[1] == near[1] ? image : bare;
            image_row(&cropped, y)[x] = image_row(source, near[1])[near[0]];
        }
    }
    image_free(image);
    *image = cropped;
    return true;
}

static void draw_all(void *context)
{
    struct annotating *figure = context;
    const struct annotations *asked = figure->asked;
    draw_labels(figure);
    if (asked->crops && !crop(figure))
        return;
    double left = figure->em;
    if (asked->has_axes)
        left = draw_axes(figure, left);
    if (asked->has_scale_bar)
        left = draw_scale_bar(figure, left);
    if (asked->tells_grid)
        draw_grid_spacing(figure, left);
    draw_legend(figure);
    figure->is_done = !stop_requested(figure->shot->stop);
}

bool annotate(struct renderer *renderer, const struct shot *shot,
              const struct annotations *annotations, struct image *image, int corner[2])
{
    struct arena arena = {0};
    const struct bounds bounds = shot->model ? shot->model->bounds : bounds_empty();
    struct annotating figure = {renderer,
                                shot,
                                annotations,
                                {image, &arena},
                                view_of_camera(&shot->camera, &bounds, image->width, image->height),
                                fmax(round(MIN(image->width, image->height) / 60.0), 8),
                                .corner = corner};
    corner[0] = 0;
    corner[1] = 0;
    const bool has_memory = memory_guard(draw_all, &figure);
    arena_free(&arena);
    image_free(&figure.spare);
    if (!has_memory)
        memory_fail();
    return figure.is_done;
}
