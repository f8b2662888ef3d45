#include "src/import/openscad/openscad.h"

#include "src/base/memory.h"
#include "src/import/openscad/label.h"
#include "src/import/openscad/leaves.h"
#include "src/import/openscad/operations.h"
#include "src/os/file.h"
#include "src/syntax/format.h"

#include <assert.h>
#include <string.h>

enum dimension { ANY, FLAT, SOLID };

struct rule {
    const char *name;
    const char *parameters;
    struct shape *(*translate)(const struct visit *visit);
    enum dimension takes;
};

static const struct rule rules[] = {
    {"group", " ", operation_union, ANY},
    {"union", " ", operation_union, ANY},
    {"render", " ", operation_union, ANY},
    {"difference", " ", operation_difference, ANY},
    {"intersection", " ", operation_intersection, ANY},
    {"hull", " ", operation_hull, ANY},
    {"minkowski", " ", operation_minkowski, ANY},
    {"color", " c ", operation_color, ANY},
    {"multmatrix", " m ", operation_multmatrix, ANY},
    {"resize", " newsize auto ", operation_resize, ANY},
    {"projection", " cut ", operation_projection, SOLID},
    {"offset", " r delta chamfer ", operation_offset, FLAT},
    {"fill", " ", operation_fill, FLAT},
    {"linear_extrude", " height center twist slices scale file layer origin ",
     operation_linear_extrude, FLAT},
    {"rotate_extrude", " angle start file layer origin scale ", operation_rotate_extrude, FLAT},
    {"cube", " size center ", leaf_cube, ANY},
    {"cylinder", " h r1 r2 center r ", leaf_cylinder, ANY},
    {"sphere", " r ", leaf_sphere, ANY},
    {"polyhedron", " points faces triangles ", leaf_polyhedron, ANY},
    {"square", " size center ", leaf_square, ANY},
    {"circle", " r ", leaf_circle, ANY},
    {"polygon", " points paths ", leaf_polygon, ANY},
    {"text", " text size font spacing direction language script halign valign ", label_of_text,
     ANY},
    {"import", " file layer origin scale center dpi id ", leaf_import, ANY},
    {"surface", " file center invert ", leaf_surface, ANY},
};

/* NULL if it has none that might change its shape. */
static const char *unknown_argument(const struct visit *visit)
{
    for (size_t i = 0; i < visit->node->arguments.count; i++) {
        const char *name = visit->node->arguments.items[i].name;
        const char *word = name && *name != '$' ? arena_format(visit->arena, " %s ", name) : " ";
        if (!strstr(visit->parameters, word) && !strstr(" convexity timestamp ", word))
            return name;
    }
    return NULL;
}

static struct shape *translate(struct translation *translation, const struct csg_node *node);

/* The first that has geometry decides their dimension, unless the node does. */
static void translate_children(struct visit *visit, enum dimension wanted)
{
    bool has_warned = false;
    for (size_t i = 0; i < visit->node->children.count; i++) {
        struct shape *child = translate(visit->translation, visit->node->children.items[i]);
        const enum dimension own = !child ? wanted : child->is_flat ? FLAT : SOLID;
        wanted = wanted == ANY ? own : wanted;
        if (own != wanted && !has_warned) {
            const struct visit dropped = {visit->translation, visit->arena,
                                          .node = visit->node->children.items[i]};
            visit_warn(&dropped,
                       own == FLAT ? "is 2D where 3D is wanted, and is left out as OpenSCAD does"
                                   : "is 3D where 2D is wanted, and is left out as OpenSCAD does");
            has_warned = true;
        }
        ARRAY_PUSH(visit->arena, &visit->children, own == wanted ? child : NULL);
    }
}

static struct shape *translate(struct translation *translation, const struct csg_node *node)
{
    const struct rule *rule = rules;
    while (rule < rules + COUNT_OF(rules) && strcmp(rule->name, node->name) != 0)
        rule++;
    struct visit visit = {translation, translation->shapes.arena, &translation->shapes,
                          .node = node};
    if (rule == rules + COUNT_OF(rules))
        return visit_refuse(&visit, false, "it is no node of OpenSCAD 2021.01's trees");
    visit.parameters = rule->parameters;
    translate_children(&visit, rule->takes);
    struct shape *shape = rule->translate(&visit);
    const char *unknown = unknown_argument(&visit);
    if (!unknown)
        return shape;
    return visit_refuse(&visit, shape && shape->is_flat,
                        arena_format(visit.arena, "its argument '%s' is not known", unknown));
}

struct import {
    struct translation translation;
    const struct csg_node *root;
    struct text rows;
    struct text draft;
    struct document *document;
    struct text *out;
};

static void write_file(void *context)
{
    struct import *import = context;
    struct shapes *shapes = &import->translation.shapes;
    struct text *rows = &import->rows;
    struct text *out = &import->draft;
    struct shape *whole = translate(&import->translation, import->root);
    const char *text = whole ? shapes_write(shapes, whole, rows) : "empty()";
    if (!whole)
        diagnostics_add(import->translation.diagnostics,
                        &(struct diagnostic){SEVERITY_WARNING, import->root->at,
                                             .message = "this tree makes nothing"});
    const bool is_flat = whole && whole->is_flat;
    if (is_flat)
        write_row(
            rows, "outlines",
            arena_format(shapes->arena, "scad.distort(%s, scaling((0.001, 0.001, 1)))", text));
    write_row(rows, "model",
              is_flat ? "extrude(outlines, by: (0, 0, 0.001))"
                      : arena_format(shapes->arena, "scale(%s, 0.001)", text));

    const char *path = import->root->at.source->path;
    text_add(out, "corbel 1\n\n");
    if (strstr(rows->bytes, "scad."))
        text_add(out, "use \"compat/openscad.corbel\" as scad\n\n");
    text_add(out, "// From ");
    text_add_printable(out, path + path_folder_length(path),
                       strlen(path + path_folder_length(path)));
    text_format(out,
                ". Its rows are in millimetres, and its result in metres.\nproc main() -> (model: "
                "Model%s) {\n",
                is_flat ? ", outlines: [[Vector]]" : "");
    if (strstr(rows->bytes, "anchor: corner"))
        write_row(out, "corner", "(0, 0, 0)");
    if (strstr(rows->bytes, "anchor: centre"))
        write_row(out, "centre", "(0.5, 0.5, 0.5)");
    text_format(out, "%s}\n", rows->bytes);
    import->document = document_parse("", out->bytes, out->length);
    assert(import->document->errors.error_count == 0);
    document_format(import->document, import->out);
}

void import_openscad(struct arena *arena, const struct source *tree, const char *way_back,
                     font_finder *find_font, struct text *out, struct diagnostics *diagnostics)
{
    struct import import = {
        {{.arena = arena}, diagnostics, .way_back = way_back, .find_font = find_font},
        csg_read(arena, tree, diagnostics),
        .out = out};
    const bool has_room = !import.root || memory_guard(write_file, &import);
    document_free(import.document);
    text_free(&import.draft);
    text_free(&import.rows);
    text_free(&import.translation.content);
    text_free(&import.translation.shapes.scratch);
    if (!has_room)
        memory_fail();
}
