/* Reading 3MF: the items of its build, with their components, in whichever files those are. */
#include "src/io/package.h"

#ifdef HAVE_PACKAGES

#include "src/base/hash_map.h"
#include "src/base/map.h"
#include "src/base/memory.h"
#include "src/io/read_model.h"

#include <string.h>

enum { MOST_NESTING = 64 };

/* An item of the build, or a component. */
struct reference {
    struct model_file *file;
    uint32_t id;
    struct affine map;
};

typedef ARRAY(struct reference) references;

struct resource {
    bool is_object;
    bool is_assembled; /* its model has its components */
    struct model model;
    references components;
    packed_colours colours;
};

struct model_file {
    const char *path;
    struct hash_map resources;
    references build;
};

struct three_mf {
    struct mesh_reading *reading;
    struct arena *arena;
    struct package package;
    ARRAY(struct model_file *) files; /* the first is the root */
    struct map files_by_path;

    /* Of what is being read. */
    struct model_file *file;
    double metres; /* in its unit */
    struct resource *resource;
    uint32_t group; /* of the object's properties, or NO_INDEX */
    uint32_t property;
};

#define NO_INDEX UINT32_MAX

static struct model_file *file_at(struct three_mf *mf, const char *path)
{
    path += *path == '/';
    struct model_file *file = map_get(&mf->files_by_path, path);
    if (file)
        return file;
    file = ARENA_NEW(mf->arena, struct model_file);
    file->path = arena_format(mf->arena, "%s", path);
    map_put(mf->arena, &mf->files_by_path, file->path, file);
    ARRAY_PUSH(mf->arena, &mf->files, file);
    return file;
}

static bool take_numbers(struct three_mf *mf, const char **attributes, const char *name,
                         double *numbers, size_t count)
{
    const char *text = attribute_named(attributes, name);
    if (!text)
        return package_fail(&mf->package, "'%s' is missing", name);
    struct scanner words = scanner_start(mf->arena, "", text, strlen(text));
    size_t taken = 0;
    while (taken < count && word_number(&words, scan_any_word(&words), &numbers[taken]))
        taken++;
    return (taken == count && scan_any_word(&words).length == 0) ||
           package_fail(&mf->package, "'%s' should be %zu number%s, not '%.40s'", name, count,
                        plural(count), text);
}

/* After an error it is NO_INDEX. */
static uint32_t take_index(struct three_mf *mf, const char **attributes, const char *name)
{
    double number = 0;
    if (!take_numbers(mf, attributes, name, &number, 1))
        return NO_INDEX;
    if (number >= 0 && number < NO_INDEX && number == floor(number))
        return (uint32_t)number;
    package_fail(&mf->package, "'%s' cannot be %g", name, number);
    return NO_INDEX;
}

static uint32_t index_or(struct three_mf *mf, const char **attributes, const char *name,
                         uint32_t fallback)
{
    return attribute_named(attributes, name) ? take_index(mf, attributes, name) : fallback;
}

static const char *namespace_of(const char **attributes, struct word prefix)
{
    const size_t opening = strlen("xmlns:");
    for (; *attributes; attributes += 2)
        if (strncmp(attributes[0], "xmlns:", opening) == 0 &&
            word_is(prefix, attributes[0] + opening))
            return attributes[1];
    return "without a namespace";
}

static void check_extensions(struct three_mf *mf, const char **attributes)
{
    const char *prefixes = attribute_named(attributes, "requiredextensions");
    if (!prefixes)
        return;
    struct scanner words = scanner_start(mf->arena, "", prefixes, strlen(prefixes));
    for (struct word prefix; (prefix = scan_any_word(&words)).length;) {
        const char *name = namespace_of(attributes, prefix);
        if (!strstr(name, "/production/") && !strstr(name, "/material/"))
            package_fail(&mf->package, "it requires the extension %.200s, which Corbel lacks",
                         name);
    }
}

static void start_model(struct three_mf *mf, const char **attributes)
{
    static const struct {
        const char *name;
        double metres;
    } units[] = {{"micron", 1e-6}, {"millimeter", 1e-3}, {"centimeter", 0.01},
                 {"inch", 0.0254}, {"foot", 0.3048},     {"meter", 1}};
    check_extensions(mf, attributes);
    const char *name = attribute_named(attributes, "unit");
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (strcmp(name ? name : "millimeter", units[i].name) == 0) {
            mf->metres = units[i].metres;
            return;
        }
    }
    package_fail(&mf->package, "there is no unit '%.40s'", name);
}

static void start_resource(struct three_mf *mf, const char **attributes)
{
    mf->resource = ARENA_NEW(mf->arena, struct resource);
    mf->resource->model = model_empty();
    hash_map_put(mf->arena, &mf->file->resources, number_key(take_index(mf, attributes, "id")),
                 mf->resource);
}

static void start_object(struct three_mf *mf, const char **attributes)
{
    start_resource(mf, attributes);
    mf->resource->is_object = true;
    mf->group = index_or(mf, attributes, "pid", NO_INDEX);
    mf->property = index_or(mf, attributes, "pindex", 0);
}

static void add_colour(struct three_mf *mf, const char **attributes)
{
    const char *text = attribute_named(attributes, "displaycolor");
    text = text ? text : attribute_named(attributes, "color");
    uint32_t rgba = 0;
    if (!text || !rgba_parse(text, strlen(text), &rgba))
        reading_warn(mf->reading, NULL, "a colour that is not #rrggbb or #rrggbbaa is left out");
    /* Some programs write an opacity of 0 for none. */
    if (rgba && rgba_channel(rgba, RGBA_ALPHA) == 0)
        rgba |= rgba_pack(0, 0, 0, RGBA_OPAQUE);
    ARRAY_PUSH(mf->arena, &mf->resource->colours, rgba);
}

static void add_vertex(struct three_mf *mf, const char **attributes)
{
    struct vec3 point = vec3(0, 0, 0);
    if (take_numbers(mf, attributes, "x", &point.x, 1) &&
        take_numbers(mf, attributes, "y", &point.y, 1) &&
        take_numbers(mf, attributes, "z", &point.z, 1))
        reading_add_point(mf->reading, vec3_scale(point, mf->metres));
}

/* The mean of its corners' colours, or 0. */
static uint32_t triangle_colour(struct three_mf *mf, const char **attributes)
{
    const uint32_t id = index_or(mf, attributes, "pid", mf->group);
    if (id == NO_INDEX)
        return 0;
    const struct resource *group = hash_map_get(&mf->file->resources, number_key(id));
    const uint32_t first = index_or(mf, attributes, "p1", mf->property);
    const uint32_t indices[3] = {first, index_or(mf, attributes, "p2", first),
                                 index_or(mf, attributes, "p3", first)};
    uint32_t colours[3];
    for (int i = 0; i < 3; i++) {
        if (!group || indices[i] >= group->colours.count) {
            reading_warn(mf->reading, NULL,
                         "textures, mixed materials and colours that are not defined are left out");
            return 0;
        }
        colours[i] = group->colours.items[indices[i]];
    }
    return mean_of_colours(colours, 3);
}

static void add_triangle(struct three_mf *mf, const char **attributes)
{
    static const char *const names[3] = {"v1", "v2", "v3"};
    struct mesh_reading *reading = mf->reading;
    for (int i = 0; i < 3; i++) {
        const uint32_t corner = take_index(mf, attributes, names[i]);
        if (corner >= reading->mesh.points.count) {
            package_fail(&mf->package, "there is no vertex %u; there are %zu, counted from 0",
                         (unsigned)corner, reading->mesh.points.count);
            return;
        }
        ARRAY_PUSH(mf->arena, &reading->corners, corner);
    }
    reading_add_face(reading, reading_colour_number(reading, triangle_colour(mf, attributes)));
}

static void add_reference(struct three_mf *mf, const char **attributes, references *list)
{
    const char *path = attribute_named(attributes, "path");
    struct reference reference = {path ? file_at(mf, path) : mf->file,
                                  take_index(mf, attributes, "objectid"),
                                  affine_moving(vec3(0, 0, 0))};
    double n[12] = {0};
    if (attribute_named(attributes, "transform") &&
        take_numbers(mf, attributes, "transform", n, 12))
        reference.map = (struct affine){
            {{vec3(n[0], n[1], n[2]), vec3(n[3], n[4], n[5]), vec3(n[6], n[7], n[8])}},
            vec3_scale(vec3(n[9], n[10], n[11]), mf->metres)};
    ARRAY_PUSH(mf->arena, list, reference);
}

static void start_element(void *context, const char *name, const char **attributes)
{
    struct three_mf *mf = context;
    const bool is_in_object = mf->resource && mf->resource->is_object;
    if (is_in_object && strcmp(name, "triangle") == 0)
        add_triangle(mf, attributes);
    else if (is_in_object && strcmp(name, "vertex") == 0)
        add_vertex(mf, attributes);
    else if (is_in_object && strcmp(name, "component") == 0)
        add_reference(mf, attributes, &mf->resource->components);
    else if (strcmp(name, "model") == 0)
        start_model(mf, attributes);
    else if (strcmp(name, "object") == 0)
        start_object(mf, attributes);
    else if (strcmp(name, "basematerials") == 0 || strcmp(name, "colorgroup") == 0)
        start_resource(mf, attributes);
    else if (mf->resource && (strcmp(name, "base") == 0 || strcmp(name, "color") == 0))
        add_colour(mf, attributes);
    else if (strcmp(name, "item") == 0)
        add_reference(mf, attributes, &mf->file->build);
}

static void end_element(void *context, const char *name)
{
    struct three_mf *mf = context;
    if (strcmp(name, "object") != 0)
        return;
    const struct model model = reading_take_model(mf->reading);
    if (mf->resource)
        mf->resource->model = model;
    mf->resource = NULL;
}

static void start_relationship(void *context, const char *name, const char **attributes)
{
    struct three_mf *mf = context;
    const char *type = attribute_named(attributes, "Type");
    const char *target = attribute_named(attributes, "Target");
    if (strcmp(name, "Relationship") == 0 && type && target && mf->files.count == 0 &&
        strstr(type, "/3dmodel"))
        file_at(mf, target);
}

static bool place_all(struct three_mf *mf, const references *list, struct model_joiner *joiner,
                      int nesting);

static bool assemble(struct three_mf *mf, struct resource *object, int nesting)
{
    if (object->is_assembled || object->components.count == 0)
        return true;
    if (nesting == MOST_NESTING)
        return reading_fail(
            mf->reading, "an object is its own component, or they nest over %d deep", MOST_NESTING);
    struct model_joiner *joiner = ARENA_NEW(mf->arena, struct model_joiner);
    model_joiner_start(joiner, mf->reading->geometry);
    model_joiner_add(joiner, &object->model);
    if (!place_all(mf, &object->components, joiner, nesting + 1))
        return false;
    object->model = model_joiner_finish(joiner);
    object->is_assembled = true;
    return true;
}

static bool place_all(struct three_mf *mf, const references *list, struct model_joiner *joiner,
                      int nesting)
{
    for (size_t i = 0; i < list->count; i++) {
        const struct reference *reference = &list->items[i];
        struct resource *object =
            hash_map_get(&reference->file->resources, number_key(reference->id));
        if (!object || !object->is_object)
            return reading_fail(mf->reading, "%s has no object %u", reference->file->path,
                                (unsigned)reference->id);
        if (!assemble(mf, object, nesting) ||
            !reading_place(mf->reading, joiner, object->model, &reference->map))
            return false;
    }
    return true;
}

static void read_package(void *context)
{
    struct three_mf *mf = context;
    if (!package_open(&mf->package) ||
        !package_read(&mf->package, "_rels/.rels",
                      &(struct xml_listener){mf, .start = start_relationship}))
        return;
    if (mf->files.count == 0) {
        reading_fail(mf->reading, "the archive names no 3D model");
        return;
    }
    for (size_t i = 0; i < mf->files.count; i++) {
        mf->file = mf->files.items[i];
        mf->resource = NULL;
        if (!package_read(&mf->package, mf->file->path,
                          &(struct xml_listener){mf, start_element, end_element}))
            return;
    }
    place_all(mf, &mf->files.items[0]->build, &mf->reading->placed, 0);
}

bool read_3mf(struct mesh_reading *reading)
{
    struct three_mf mf = {reading, reading->mesh.arena, .package.reading = reading};
    reading->has_no_places = true;
    const bool has_room = memory_guard(read_package, &mf);
    package_close(&mf.package);
    if (!has_room)
        memory_fail();
    return !reading->scanner.error;
}

#else

bool read_3mf(struct mesh_reading *reading)
{
    return reading_fail(reading, "this build cannot read 3MF; install minizip and expat "
                                 "(libminizip-dev, libexpat1-dev) and build Corbel again");
}

#endif
