#include "tests/fuzz/procedure.h"

#include "src/api/film.h"
#include "src/check/load.h"
#include "src/check/root.h"
#include "src/compile/compile.h"
#include "src/io/mesh_files.h"
#include "src/ops/print.h"
#include "src/syntax/format.h"
#include "tests/fuzz/require.h"
#include "tests/fuzz/show.h"

#include <string.h>

/* The layout keeps every row and comment, and is its own layout. */
static void require_stable_layout(const struct document *document)
{
    struct text once = {0};
    struct text twice = {0};
    document_format(document, &once);
    struct document *formatted = document_parse("formatted", text_string(&once), once.length);
    FUZZ_REQUIRE(formatted->errors.error_count == 0);
    FUZZ_REQUIRE(formatted->comments.count == document->comments.count);
    FUZZ_REQUIRE(formatted->procs.count == document->procs.count);
    for (size_t i = 0; i < formatted->procs.count; i++)
        FUZZ_REQUIRE(formatted->procs.items[i].rows.count == document->procs.items[i].rows.count);
    document_format(formatted, &twice);
    FUZZ_REQUIRE(strcmp(text_string(&once), text_string(&twice)) == 0);
    document_free(formatted);
    text_free(&once);
    text_free(&twice);
}

static void describe(const struct diagnostics *diagnostics)
{
    struct text out = {0};
    for (size_t i = 0; i < diagnostics->all.count; i++)
        diagnostic_format(&out, &diagnostics->all.items[i]);
    FUZZ_REQUIRE(!strchr(text_string(&out), '\033'));
    text_free(&out);
}

static void evaluate(struct tapes *tapes)
{
    struct stop stop = {0};
    stop_after(&stop, 0.2);
    const struct synth_options options = {pool_create(1),
                                          &stop,
                                          .memory = (size_t)16 << 20,
                                          .max_depth = 300,
                                          .files = mesh_files_new((size_t)1 << 20),
                                          .world.time = 1};
    struct film film = {.options = {options, .wants_models = true}};
    film_load(&film, tapes);
    if (film_go_to(&film, 1) && film_go_to(&film, 7.5)) {
        struct text out = {0};
        if (!film.scene)
            value_print(&out, tapes_output_type(tapes, 0), film.synthesis->outputs, PRINT_JSON,
                        1 << 16);
        text_free(&out);
        if (film.model)
            fuzz_show(film.model);
    }
    describe(&film.diagnostics);
    film_clear(&film);
    mesh_files_free(options.files);
    pool_destroy(options.pool);
}

void fuzz_procedure(const struct text *input)
{
    struct program *program = program_load("/nowhere/case.corbel", text_string(input),
                                           input->length, &(struct search_path){0});
    const struct document *document = program_main(program)->document;
    if (document->errors.error_count == 0)
        require_stable_layout(document);
    describe(&program->errors);

    const struct root_request request = {.first_if_unclear = true};
    struct diagnostics errors = {0};
    struct proc *root = program->errors.error_count ? NULL : root_find(program, &request, &errors);
    const struct proc *launch = root ? root_launch(program, root, &request, &errors) : NULL;
    struct tapes *tapes = launch ? tapes_compile(program, launch, NULL, (node_list){0}) : NULL;
    if (tapes)
        evaluate(tapes);
    tapes_free(tapes);
    diagnostics_free(&errors);
    program_free(program);
}
