/* A host's document: a text, what has been set on it, and the films that are kept for it. */
#ifndef CORBEL_API_LIBRARY_DOCUMENT_H
#define CORBEL_API_LIBRARY_DOCUMENT_H

#include "src/api/library/engine.h"
#include "src/api/library/numbers.h"
#include "src/api/library/tessellation.h"
#include "src/api/setting_table.h"
#include "src/api/viewer.h"

/* One output on its way through the pipeline. */
struct document_run {
    struct film film;
    bool is_current; /* its tapes have the inputs as they are now */
};

/* An option that the host has set. */
struct chosen_option {
    const struct setting_spec *spec;
    char *value;
};

struct corbel_document {
    struct possession possession;
    corbel_engine *engine;

    /* These stay as they were opened. */
    struct arena arena;
    const char *path;
    const char *search_folders;
    const char *library_folder;
    struct text text; /* for a mesh file, of a procedure that loads it */
    bool shows_mesh;
    struct program *described;
    const struct proc_decl *root;
    corbel_pin *inputs;
    corbel_pin *outputs;

    char **definitions; /* NAME=EXPRESSION for each input, or NULL */
    ARRAY(struct chosen_option) options;
    struct settings settings; /* the defaults with those options, not yet settled */

    /* What is built. */
    struct program *compiling; /* kept for the places of its errors */
    struct tapes *compiled;
    struct store *store;
    struct mesh_files *files; /* NULL unless the viewer is open */
    struct viewer viewer;
    struct document_run shown;
    struct document_run *values; /* for each output */
    struct file_list read_files;
    struct image image;
    struct tessellation tessellation;

    /* What is handed out. */
    corbel_summary summary;
    number_list numbers;
};

/* What one call on a document does. Embed it first in the call's arguments. */
struct document_call {
    struct library_call base;
    corbel_document *document;
    bool (*run)(corbel_document *document, const struct document_call *call);
};

/* Only `run` has to be set. */
corbel_status document_call(corbel_document *document, struct document_call *call);

/* The rest is for a call that is running. Those that return a pointer or a bool give NULL or false
 * after an error. */

/* Finds a name among the root's "input"s or "output"s. */
bool document_find_pin(corbel_document *document, const pin_decls *pins, const char *kind,
                       const char *name, size_t *index);

/* After a change of an input. Objects that it does not reach keep their models. */
void document_outdate(corbel_document *document);

/* After a change of how things are built. */
void document_drop_builds(corbel_document *document);

/* At the document's frame: of the output that pictures show, or of any one. */
struct film *document_film(corbel_document *document);
struct film *document_film_of(corbel_document *document, size_t output);

#endif
