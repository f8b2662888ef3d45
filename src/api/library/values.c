/* Reading the root's outputs. Each is evaluated by itself, and only when it is asked for. */
#include "src/api/library/document.h"
#include "src/api/printing.h"
#include "src/ops/convert.h"

struct reading {
    struct document_call call;
    const char *output;
    enum print_style style;
};

static struct film *film_for(corbel_document *document, const struct reading *reading)
{
    size_t index;
    if (!document_find_pin(document, &document->root->outputs, "output", reading->output, &index))
        return NULL;
    return document_film_of(document, index);
}

static bool read_numbers(corbel_document *document, const struct document_call *call)
{
    const struct reading *reading = (const struct reading *)call;
    const struct film *film = film_for(document, reading);
    if (!film)
        return false;
    const struct type type = tapes_output_type(film->tapes, 0);
    /* Shared lists let a small value stand for any number of them. */
    const size_t most = film->options.synth.memory / sizeof(double);
    document->numbers.count = 0;
    if (numbers_gather(&document->numbers, type, &film->synthesis->outputs[0], most))
        return true;
    if (document->numbers.count + numbers_in(TYPE_MATRIX) > most)
        return engine_fail(document->engine, "output '%s' has more numbers than --memory allows",
                           reading->output);
    return engine_fail(document->engine,
                       "output '%s' is %s that is not made of numbers; read it as JSON",
                       reading->output, type_phrase(type).text);
}

corbel_status corbel_read_numbers(corbel_document *document, const char *output,
                                  const double **numbers, size_t *count)
{
    struct reading reading = {{.run = read_numbers}, .output = output};
    const corbel_status status = document_call(document, &reading.call);
    *numbers = status == CORBEL_OK ? document->numbers.items : NULL;
    *count = status == CORBEL_OK ? document->numbers.count : 0;
    return status;
}

static bool print_output(corbel_document *document, const struct document_call *call)
{
    const struct reading *reading = (const struct reading *)call;
    struct film *film = film_for(document, reading);
    if (!film)
        return false;
    struct text *out = engine_scratch(document->engine);
    struct type type = tapes_output_type(film->tapes, 0);
    const void *value = value_unboxed(&type, &film->synthesis->outputs[0]);
    if (reading->style == PRINT_JSON || !type_is(type, TYPE_STRING))
        return film_print_output(film, 0, reading->style, out, &document->engine->said);
    text_append(out, value_block(value)->items, value_block(value)->count);
    return true;
}

static corbel_status read_printed(corbel_document *document, const char *output,
                                  enum print_style style, const char **text)
{
    struct reading reading = {{.run = print_output}, output, style};
    const corbel_status status = document_call(document, &reading.call);
    *text = status == CORBEL_OK ? text_string(&document->engine->scratch) : NULL;
    return status;
}

corbel_status corbel_read_text(corbel_document *document, const char *output, const char **text)
{
    return read_printed(document, output, PRINT_PLAIN, text);
}

corbel_status corbel_read_json(corbel_document *document, const char *output, const char **json)
{
    return read_printed(document, output, PRINT_JSON, json);
}
