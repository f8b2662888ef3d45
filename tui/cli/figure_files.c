#include "tui/cli/figure_files.h"

#include "src/io/table_numbers.h"

static bool has_column(const struct text_table *table, const char *name)
{
    for (size_t i = 0; i < table->headings.cells.count; i++)
        if (heading_is(table->headings.cells.items[i], name))
            return true;
    return false;
}

static void read_label_rows(struct job *job, struct text_table *table)
{
    static const char *const axes[3] = {"x", "y", "z"};
    const int axis_count = has_column(table, "z") ? 3 : 2;
    struct number_column numbers[3] = {0};
    size_t texts = 0;
    table_find_column(
        table, has_column(table, "name") && !has_column(table, "label") ? "name" : "label", &texts);
    for (int i = 0; i < axis_count; i++)
        table_find_column(table, axes[i], &numbers[i].index);
    while (table_next_row(table)) {
        const struct word text = record_cell(&table->row, texts);
        struct label label = {.lies_on_top = axis_count == 2, .length = text.length};
        if (text.length == 0)
            continue;
        label.text = arena_string(&job->label_arena, text.text, text.length);
        for (int i = 0; i < axis_count; i++)
            if (table_number(table, &numbers[i], &label.at.at[i]) == CELL_IS_OTHER ||
                !is_within_reach(label.at))
                table_fail_cell(table, numbers[i].index, "is no coordinate");
        ARRAY_PUSH(&job->label_arena, &job->labels, label);
    }
}

enum status read_labels(struct job *job)
{
    const char *path = job->options->labels_file;
    if (!path)
        return STATUS_OK;
    struct text content = {0};
    enum status status = read_source(path, &content);
    file_list_add(&job->inputs, strcmp(path, "-") == 0 ? "/dev/stdin" : path);
    struct text_table table = {0};
    if (status == STATUS_OK &&
        table_open(&table,
                   scanner_start(&job->label_arena, path, text_string(&content), content.length),
                   (const char *const[]){"x"}, 1))
        read_label_rows(job, &table);
    if (table.scanner.error)
        status = report_error(STATUS_FAULT, "%s", table.scanner.error);
    text_free(&content);
    return status;
}

static void add_numbers(struct text *out, const char *key, const double *numbers, size_t count)
{
    text_format(out, "%s\"%s\": %s", out->length > 1 ? ",\n " : "", key, count > 1 ? "[" : "");
    for (size_t i = 0; i < count; i++) {
        text_add(out, i ? ", " : "");
        text_add_float(out, numbers[i]);
    }
    text_add(out, count > 1 ? "]" : "");
}

enum status write_camera(struct job *job)
{
    const struct viewpoint *chosen = &job->viewer.chosen;
    const struct camera *camera = &chosen->shot.camera;
    const struct camera_axes axes = camera_axes(camera);
    const double width = camera_height_at_target(camera) * chosen->size[0] / chosen->size[1];
    if (job_check_outputs(job, NULL) != STATUS_OK)
        return STATUS_FAULT;
    struct text out = {0};
    text_add(&out, "{");
    add_numbers(&out, "eye", camera->eye.at, 3);
    add_numbers(&out, "target", camera->target.at, 3);
    add_numbers(&out, "right", axes.right.at, 3);
    const struct vec3 up = vec3_scale(axes.down, -1);
    add_numbers(&out, "up", up.at, 3);
    add_numbers(&out, "fov", &camera->fov, 1);
    add_numbers(&out, "width", &width, 1);
    add_numbers(&out, "size", (const double[]){chosen->size[0], chosen->size[1]}, 2);
    add_numbers(&out, "crop",
                (const double[]){job->viewer.corner[0], job->viewer.corner[1], job->image.width,
                                 job->image.height},
                4);
    text_format(&out, ",\n \"orthographic\": %s}\n", camera->orthographic ? "true" : "false");
    return write_and_free(job->options->camera_file, &out);
}
