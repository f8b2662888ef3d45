#include "tests/fuzz/targets.h"

#include "src/base/memory.h"
#include "src/check/load.h"
#include "src/import/literal.h"
#include "src/import/openscad/openscad.h"
#include "src/io/image_file.h"
#include "src/io/mesh_files.h"
#include "src/io/motion.h"
#include "src/io/zip.h"
#include "src/syntax/document.h"
#include "tests/fuzz/procedure.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/show.h"
#include "tui/term/abilities.h"
#include "tui/term/input.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* An OBJ is its own MTL if it says `mtllib a.obj`. */
static void fuzz_mesh(const struct text *input, const char *ending)
{
    char folder[] = "/tmp/corbel-fuzz-XXXXXX";
    char path[sizeof folder + 8];
    FUZZ_REQUIRE(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/a.%s", folder, ending);
    FILE *stream = fopen(path, "w");
    FUZZ_REQUIRE(stream);
    fwrite(text_string(input), 1, input->length, stream);
    fclose(stream);
    struct mesh_files *files = mesh_files_new((size_t)64 << 20);
    const struct mesh_file *file =
        mesh_files_get(files, path, FILE_AS_MESH, NULL, (struct crew){0});
    unlink(path);
    rmdir(folder);
    FUZZ_REQUIRE(!file->error || !file->part);
    if (file->part)
        fuzz_show(file->part);
    mesh_files_free(files);
}

static void fuzz_stl(const struct text *input)
{
    fuzz_mesh(input, "stl");
}

static void fuzz_obj(const struct text *input)
{
    fuzz_mesh(input, "obj");
}

static void fuzz_ply(const struct text *input)
{
    fuzz_mesh(input, "ply");
}

static void fuzz_gltf(const struct text *input)
{
    fuzz_mesh(input, "glb"); /* the reader takes either form */
}

static void fuzz_3mf(const struct text *input)
{
    fuzz_mesh(input, "3mf");
}

/* Checksums would keep a fuzzer away from the XML, so this takes that alone and packs it. */
static void fuzz_3mf_model(const struct text *input)
{
    static const char relations[] = "<Relationship Target='a' Type='/3dmodel'/>";
    struct arena arena = {0};
    struct text archive = {0};
    FILE *stream = open_memstream(&archive.bytes, &archive.length);
    FUZZ_REQUIRE(stream);
    struct zip_writer *zip = zip_writer_new(&arena, stream);
    zip_begin_entry(zip, "_rels/.rels");
    zip_write(zip, relations, strlen(relations));
    zip_begin_entry(zip, "a");
    zip_write(zip, text_string(input), input->length);
    FUZZ_REQUIRE(zip_finish(zip) == 0 && fclose(stream) == 0);
    fuzz_3mf(&archive);
    text_free(&archive);
    arena_free(&arena);
}

struct image_trial {
    const struct text *input;
    struct arena arena;
};

static void try_image(void *context)
{
    struct image_trial *trial = context;
    const char *error = NULL;
    const struct bitmap *bitmap = image_file_read(&trial->arena, text_string(trial->input),
                                                  trial->input->length, true, &error);
    FUZZ_REQUIRE(!bitmap != !error);
    FUZZ_REQUIRE(!bitmap || bitmap->levels[bitmap->level_count - 1].width == 1);
}

static void fuzz_image(const struct text *input)
{
    struct budget budget = {.limit = (size_t)16 << 20};
    struct image_trial trial = {input, .arena.budget = &budget};
    memory_guard(try_image, &trial);
    arena_free(&trial.arena);
}

static void require_expression(struct arena *arena, const char *text)
{
    const struct source source = {"value", text, (uint32_t)strlen(text)};
    struct diagnostics errors = {0};
    FUZZ_REQUIRE(parse_lone_expression(arena, &source, &errors));
    diagnostics_free(&errors);
}

/* Whatever is made of a value or a name has to be Corbel. */
static void fuzz_apparance(const struct text *input)
{
    static const char *const types[] = {"Integer", "Float", "Bool", "String",      "Vector3",
                                        "FColour", "Frame", "List", "ModelSegment"};
    struct arena arena = {0};
    struct map taken = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(types); i++) {
        const char *value = import_value(&arena, types[i / 2], text_string(input), i % 2);
        if (value)
            require_expression(&arena, value);
    }
    require_expression(&arena, import_name(&arena, &taken, text_string(input), "name"));
    arena_free(&arena);
}

/* Whatever is made of a tree has to be Corbel whose types fit. */
static void fuzz_openscad(const struct text *input)
{
    struct arena arena = {0};
    struct diagnostics said = {0};
    struct text out = {0};
    const struct source tree = {"part.csg", text_string(input), (uint32_t)input->length};
    import_openscad(&arena, &tree, "", NULL, &out, &said);
    FUZZ_REQUIRE(out.length > 0 || said.error_count > 0);
    struct program *program =
        program_load("part.corbel", text_string(&out), out.length,
                     &(struct search_path){.library = SOURCE_FOLDER "/procs"});
    FUZZ_REQUIRE(program_main(program)->document->errors.error_count == 0);
    FUZZ_REQUIRE(program->errors.error_count == 0 || said.error_count > 0);
    program_free(program);
    text_free(&out);
    diagnostics_free(&said);
    arena_free(&arena);
}

static void fuzz_cache(const struct text *input)
{
    struct arena arena = {0};
    const struct motions motions = motions_read(&arena, "cache.csv", input);
    for (size_t i = 0; !motions.error && i < motions.all.count; i++) {
        const struct motion *motion = motions.all.items[i];
        FUZZ_REQUIRE(motion->samples.count > 0);
        for (size_t k = 0; k < motion->samples.count; k++) {
            const struct motion_sample *sample = &motion->samples.items[k];
            FUZZ_REQUIRE(vec3_is_finite(sample->place) && fabs(sample->rotation.w) < 1.001);
            FUZZ_REQUIRE(k == 0 || sample[-1].frame < sample->frame);
        }
    }
    arena_free(&arena);
}

/* The first byte decides how the others are cut up, and how slowly they come. */
static void fuzz_terminal(const struct text *input)
{
    const unsigned manner = (unsigned char)text_string(input)[0];
    struct abilities abilities = {.columns = 80, .rows = 24, .cell_width = 8, .cell_height = 16};
    struct decoder decoder = {.escape_delay = 0.05};
    struct text out = {0};
    abilities_ask(&abilities, &out);
    double now = 0;
    for (size_t at = 1, piece = 1 + manner % 32; at < input->length; at += piece) {
        decoder_feed(&decoder, input->bytes + at, MIN(piece, input->length - at), now);
        now += manner < 128 ? 0.001 : 0.4;
        for (struct event event; decoder_next(&decoder, now, &event);) {
            if (event.kind == EVENT_REPLY)
                abilities_learn(&abilities, event.text, &out);
            else if (event.kind == EVENT_KEY)
                key_name(&out, event.key);
        }
    }
    FUZZ_REQUIRE(abilities.cell_width > 0 && abilities.cell_height > 0);
    FUZZ_REQUIRE(abilities.sixel_colours >= 0 && abilities.sixel_colours <= 256);
    decoder_free(&decoder);
    text_free(&out);
}

const struct fuzz_target fuzz_targets[] = {
    {"procedure", fuzz_procedure},
    {"stl", fuzz_stl},
    {"obj", fuzz_obj},
    {"ply", fuzz_ply},
    {"gltf", fuzz_gltf},
    {"image", fuzz_image},
    {"3mf", fuzz_3mf},
    {"3mf-model", fuzz_3mf_model},
    {"apparance", fuzz_apparance},
    {"openscad", fuzz_openscad},
    {"cache", fuzz_cache},
    {"terminal", fuzz_terminal},
    {0},
};
