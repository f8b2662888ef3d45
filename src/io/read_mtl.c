#include "src/io/read_mtl.h"

#include "src/io/read_colours.h"
#include "src/os/file.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum {
    LONGEST_SHOWN_NAME = 200,
    MOST_SEARCHED = 64, /* each search lists a folder */
};

struct material {
    const char *name;
    uint32_t number;
    bool is_used;
    bool is_defined;
    const char *texture; /* its name, or NULL */
    const char *library; /* the path of the file that has that name */
    bool has_sought_image;
    const struct bitmap *bitmap;
    struct affine texture_map;
    struct given_colour diffuse;
    /* `d` and `Tr` say the same from opposite ends. Each is NaN until it is given. */
    double opacity;
    double transparency;
};

static struct word unquoted(struct word word)
{
    const bool is_quoted =
        word.length >= 2 && strchr("\"'", word.text[0]) &&
        memchr(word.text + 1, word.text[0], word.length - 1) == word.text + word.length - 1;
    return is_quoted ? (struct word){word.text + 1, word.length - 2} : word;
}

/* Without quotes, and with one plain space between its words. */
static const char *plain_name(struct arena *arena, struct word name)
{
    name = unquoted(name);
    char *plain = arena_string(arena, name.text, name.length);
    size_t length = 0;
    for (const char *at = plain; *at; at++) {
        const bool is_no_break = at[0] == '\xc2' && at[1] == '\xa0';
        at += is_no_break;
        if (!is_no_break && *at != ' ' && *at != '\t')
            plain[length++] = *at;
        else if (length > 0 && plain[length - 1] != ' ')
            plain[length++] = ' ';
    }
    plain[length] = '\0';
    return plain;
}

static struct material *material_named(struct materials *materials, struct word name)
{
    struct arena *arena = materials->reading->mesh.arena;
    const char *key = plain_name(arena, name);
    struct material *material = map_get(&materials->by_name, key);
    if (material)
        return material;
    material = ARENA_NEW(arena, struct material);
    *material = (struct material){key, (uint32_t)materials->all.count + 1, .opacity = NAN,
                                  .transparency = NAN};
    ARRAY_PUSH(arena, &materials->all, material);
    map_put(arena, &materials->by_name, key, material);
    return material;
}

uint32_t materials_use(struct materials *materials, struct word name)
{
    struct material *material = material_named(materials, name);
    material->is_used = true;
    return material->number;
}

/* One number is a grey. */
static void read_diffuse(struct scanner *scanner, struct material *material)
{
    struct given_colour colour = {.is_given = true};
    double value = 0;
    for (int channel = 0; channel < 3; channel++) {
        const struct word word = scan_word(scanner);
        if ((word.length || channel == 0) && !word_number(scanner, word, &value))
            return;
        colour.channels[channel] = value;
    }
    material->diffuse = colour;
}

static void read_share(struct scanner *scanner, double *share)
{
    struct word word = scan_word(scanner);
    if (word_is(word, "-halo"))
        word = scan_word(scanner);
    double value;
    if (word_number(scanner, word, &value))
        *share = value;
}

/* Up to three numbers. */
static void read_option_numbers(struct scanner *scanner, struct vec3 *numbers)
{
    for (int i = 0; i < 3; i++) {
        struct scanner ahead = *scanner;
        ahead.is_binary = true; /* so that an error does not count the lines */
        double value;
        if (!word_number(&ahead, scan_word(&ahead), &value))
            return;
        numbers->at[i] = value;
        scan_word(scanner);
    }
}

/* Options come before the name. Only the offset and the scale are used. */
static void read_texture(struct scanner *scanner, struct material *material)
{
    static const char *const others[] = {"-blendu", "-blendv",  "-bm",     "-boost", "-cc",
                                         "-clamp",  "-imfchan", "-texres", "-type",  "-colorspace"};
    struct vec3 offset = vec3(0, 0, 0);
    struct vec3 scale = vec3(1, 1, 1);
    for (;;) {
        struct scanner ahead = *scanner;
        const struct word word = scan_word(&ahead);
        bool takes_one = false;
        for (size_t i = 0; i < COUNT_OF(others); i++)
            takes_one = takes_one || word_is(word, others[i]);
        if (takes_one)
            scan_word(&ahead);
        else if (word_is(word, "-o") || word_is(word, "-s"))
            read_option_numbers(&ahead, word_is(word, "-o") ? &offset : &scale);
        else if (word_is(word, "-t") || word_is(word, "-mm"))
            read_option_numbers(&ahead, &(struct vec3){0});
        else
            break;
        *scanner = ahead;
    }
    const struct word name = unquoted(scan_rest(scanner));
    const struct linear identity = linear_identity();
    material->texture = name.length ? arena_string(scanner->arena, name.text, name.length) : NULL;
    material->library = scanner->path;
    material->texture_map = (struct affine){linear_scaled(&identity, scale), offset};
}

static void read_statement(struct scanner *scanner, struct word keyword, struct material *material)
{
    if (word_is(keyword, "Kd"))
        read_diffuse(scanner, material);
    else if (word_is(keyword, "d"))
        read_share(scanner, &material->opacity);
    else if (word_is(keyword, "Tr"))
        read_share(scanner, &material->transparency);
    else if (word_is(keyword, "map_Kd"))
        read_texture(scanner, material);
}

/* A line that cannot be read is passed over, and the first such is a warning. */
static void read_library(struct materials *materials, struct scanner *scanner)
{
    struct mesh_reading *reading = materials->reading;
    struct material *material = NULL;
    const bool is_text = scanner_check_encoding(scanner);
    for (struct word word; is_text && (word = scan_any_word(scanner)).length; scan_line(scanner)) {
        if (word_is(word, "newmtl")) {
            material = material_named(materials, scan_rest(scanner));
            material->is_defined = true;
        } else if (material) {
            read_statement(scanner, word, material);
        }
    }
    if (scanner->error)
        ARRAY_PUSH(reading->mesh.arena, &reading->warnings, scanner->error);
}

/* Returns 0 or an errno value. A file is looked at only once. */
static int try_path(struct materials *materials, const char *path)
{
    struct mesh_reading *reading = materials->reading;
    struct arena *arena = reading->mesh.arena;
    const int *known = map_get(&materials->libraries, path);
    if (known)
        return *known;
    struct text *content = reading->buffer;
    text_free(content);
    const int error = file_read(path, true, content);
    map_put(arena, &materials->libraries, path, arena_copy(arena, &error, sizeof error));
    ARRAY_PUSH(arena, &reading->companions, path);
    if (error)
        return error;
    struct scanner scanner = scanner_start(arena, path, text_string(content), content->length);
    read_library(materials, &scanner);
    return 0;
}

/* Names that were written on Windows are often in another case. Of several, the least is taken. */
static bool find_in_any_case(const char *folder, char *name)
{
    DIR *listing = opendir(folder[0] ? folder : ".");
    if (!listing)
        return false;
    bool is_found = false;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strcasecmp(entry->d_name, name) == 0 &&
            (!is_found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, strlen(name));
            is_found = true;
        }
    }
    closedir(listing);
    return is_found;
}

/* A folder in front of the name is often one on another machine, so it is also tried without. */
static int try_name(struct materials *materials, struct word name)
{
    struct arena *arena = materials->reading->mesh.arena;
    name = unquoted(name);
    char *relative = arena_string(arena, name.text, name.length);
    for (char *slash = relative; (slash = strchr(slash, '\\'));)
        *slash = '/';
    const char *own = materials->reading->scanner.path;
    const char *folder = arena_string(arena, own, path_folder_length(own));
    if (try_path(materials, arena_format(arena, "%s%s", folder, relative)) == 0)
        return 0;
    char *bare = relative + path_folder_length(relative);
    const int error = try_path(materials, arena_format(arena, "%s%s", folder, bare));
    if (error != ENOENT || materials->libraries.count > MOST_SEARCHED ||
        !find_in_any_case(folder, bare))
        return error;
    return try_path(materials, arena_format(arena, "%s%s", folder, bare));
}

/* It is looked for as a library is. If it is nowhere, this is the path as it was written. */
static const char *find_texture(struct materials *materials, const struct material *material)
{
    struct arena *arena = materials->reading->mesh.arena;
    char *name = arena_format(arena, "%s", material->texture);
    for (char *slash = name; (slash = strchr(slash, '\\'));)
        *slash = '/';
    const char *folder =
        arena_string(arena, material->library, path_folder_length(material->library));
    const char *written = arena_format(arena, "%s%s", name[0] == '/' ? "" : folder, name);
    if (access(written, F_OK) == 0)
        return written;
    char *bare = name + path_folder_length(name);
    if (materials->images.count <= MOST_SEARCHED)
        find_in_any_case(folder, bare);
    const char *beside = arena_format(arena, "%s%s", folder, bare);
    return access(beside, F_OK) == 0 ? beside : written;
}

const struct bitmap *materials_image(struct materials *materials, uint32_t number,
                                     const struct affine **map)
{
    struct material *material = number ? materials->all.items[number - 1] : NULL;
    if (!material || !material->texture)
        return NULL;
    *map = &material->texture_map;
    if (material->has_sought_image)
        return material->bitmap;
    material->has_sought_image = true;
    struct arena *arena = materials->reading->mesh.arena;
    const char *path = find_texture(materials, material);
    const struct bitmap **known = map_get(&materials->images, path);
    if (!known) {
        known = ARENA_NEW(arena, const struct bitmap *);
        *known = reading_load_image(materials->reading, path, true);
        map_put(arena, &materials->images, path, known);
    }
    material->bitmap = *known;
    return *known;
}

/* A word, or as many as lie between a pair of quotes. */
static struct word scan_name(struct scanner *scanner)
{
    struct word name = scan_word(scanner);
    while (name.length && name.text[0] == '"' && name.text[name.length - 1] != '"') {
        const struct word more = scan_word(scanner);
        if (more.length == 0)
            break;
        name.length = (size_t)(more.text + more.length - name.text);
    }
    return name;
}

static void note_missing(struct materials *materials, struct word name, int error)
{
    if (materials->missing_library)
        return;
    name = unquoted(name);
    materials->missing_library = arena_string(materials->reading->mesh.arena, name.text,
                                              MIN(name.length, LONGEST_SHOWN_NAME));
    materials->missing_error = error;
}

/* The line is one name with spaces in it, or else several. */
void materials_read_libraries(struct materials *materials)
{
    struct scanner words = materials->reading->scanner;
    const struct word whole = scan_rest(&materials->reading->scanner);
    materials->names_library = true;
    const int error = try_name(materials, whole);
    if (!error)
        return;
    bool has_found_one = false;
    for (struct word name; (name = scan_name(&words)).length;)
        has_found_one |= try_name(materials, name) == 0;
    if (!has_found_one)
        note_missing(materials, whole, error);
}

static const struct material *first_undefined(const struct materials *materials)
{
    for (size_t i = 0; i < materials->all.count; i++) {
        const struct material *material = materials->all.items[i];
        /* These are what Blender writes for no material. */
        const bool is_none = !material->name[0] || strcmp(material->name, "(null)") == 0 ||
                             strcmp(material->name, "None") == 0;
        if (material->is_used && !material->is_defined && !is_none)
            return material;
    }
    return NULL;
}

/* People rename an OBJ and its MTL together, and leave the name inside. */
static bool try_own_name(struct materials *materials)
{
    struct mesh_reading *reading = materials->reading;
    const char *own = reading->scanner.path;
    const char *path =
        arena_format(reading->mesh.arena, "%.*s.mtl", (int)path_stem_length(own, ".obj"), own);
    if (map_get(&materials->libraries, path) || try_path(materials, path) != 0)
        return false;
    const char *name = path + path_folder_length(path);
    if (materials->missing_library)
        reading_warn(reading, NULL, "cannot read '%s', so the colours are those of '%s'",
                     materials->missing_library, name);
    else
        reading_warn(reading, NULL, "it names no MTL file, so the colours are those of '%s'", name);
    return true;
}

void materials_find_missing(struct materials *materials)
{
    struct mesh_reading *reading = materials->reading;
    const bool may_be_renamed = materials->missing_library || !materials->names_library;
    const bool has_stand_in =
        may_be_renamed && first_undefined(materials) && try_own_name(materials);
    const struct material *undefined = first_undefined(materials);
    if (materials->missing_library && !has_stand_in)
        ARRAY_PUSH(reading->mesh.arena, &reading->warnings,
                   arena_format(reading->mesh.arena, "%s has no colours: cannot read '%s': %s",
                                reading->scanner.path, materials->missing_library,
                                file_error(materials->missing_error)));
    else if (undefined && (materials->names_library || has_stand_in))
        reading_warn(reading, NULL,
                     "the material '%.*s' is not defined, so it and any like it have no colour",
                     LONGEST_SHOWN_NAME, undefined->name);
}

static double opacity_of(struct mesh_reading *reading, const struct material *material)
{
    if (!isnan(material->opacity))
        return material->opacity;
    if (isnan(material->transparency))
        return 1;
    if (material->transparency < 1)
        return 1 - material->transparency;
    /* Some programs write the opacity under this name, and none means a thing to be unseen. */
    reading_warn(reading, NULL, "the material '%.*s' has 'Tr 1', which is taken for opaque",
                 LONGEST_SHOWN_NAME, material->name);
    return 1;
}

/* Fractions are linear light, as Blender reads them. Larger ranges come from sRGB pickers. */
static uint32_t diffuse_of(struct mesh_reading *reading, const struct material *material,
                           double white)
{
    if (material->bitmap) /* which takes the colour's place, as in Blender */
        return WHITE_RGBA;
    if (!material->diffuse.is_given)
        return 0;
    uint32_t rgb = 0;
    for (int channel = 0; channel < 3; channel++) {
        const double value = material->diffuse.channels[channel];
        rgb |= rgba_byte(white == 1 ? srgb_from_linear(value) : value / white) << (8 * channel);
    }
    if (rgb != 0 || !material->texture)
        return rgb | rgba_pack(0, 0, 0, RGBA_OPAQUE);
    reading_warn(reading, NULL,
                 "the material '%.*s' is black without its texture '%.*s'; it and "
                 "any like it have no colour",
                 LONGEST_SHOWN_NAME, material->name, LONGEST_SHOWN_NAME, material->texture);
    return 0;
}

static uint32_t colour_of(struct mesh_reading *reading, const struct material *material,
                          double white)
{
    const uint32_t rgba = diffuse_of(reading, material, white);
    const double opacity = opacity_of(reading, material);
    if (opacity >= 1)
        return rgba;
    return ((rgba ? rgba : UNPAINTED_RGBA) & 0xffffff) |
           rgba_pack(0, 0, 0, MAX(rgba_byte(opacity), 1));
}

void materials_finish(struct materials *materials)
{
    struct mesh_reading *reading = materials->reading;
    struct arena *arena = reading->mesh.arena;
    given_colours diffuse = {0};
    for (size_t i = 0; i < materials->all.count; i++)
        if (materials->all.items[i]->is_used)
            ARRAY_PUSH(arena, &diffuse, materials->all.items[i]->diffuse);
    const double white = judge_white(diffuse, 0, RGBA_ALPHA, 1);
    if (white != 1)
        reading_warn(reading, NULL,
                     "its materials' colours are taken to run from 0 to %g, and not to 1", white);
    for (size_t i = 0; i < materials->all.count; i++) {
        const struct material *material = materials->all.items[i];
        ARRAY_PUSH(arena, &reading->face_colours,
                   material->is_used ? colour_of(reading, material, white) : 0);
    }
}
