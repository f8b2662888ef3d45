#include "src/import/xml.h"

#include "src/os/file.h"

#include <string.h>

static const struct xml absent = {"", (const char *[]){NULL}, .text = ""};

#ifdef HAVE_EXPAT
#include <expat.h>

struct parsing {
    XML_Parser parser;
    struct arena *arena;
    const struct source *source;
    struct xml *open;
    struct text text;
};

static struct span place_of(const struct parsing *parsing)
{
    const uint32_t at = (uint32_t)CLAMP(XML_GetCurrentByteIndex(parsing->parser), 0,
                                        (XML_Index)parsing->source->length);
    return (struct span){parsing->source, at, at};
}

static void on_start(void *context, const char *name, const char **attributes)
{
    struct parsing *parsing = context;
    struct arena *arena = parsing->arena;
    size_t count = 0;
    while (attributes[count])
        count++;
    struct xml *element = ARENA_NEW(arena, struct xml);
    *element =
        (struct xml){arena_format(arena, "%s", name), ARENA_ARRAY(arena, const char *, count + 1),
                     "", place_of(parsing), .parent = parsing->open};
    for (size_t i = 0; i < count; i++)
        element->attributes[i] = arena_format(arena, "%s", attributes[i]);
    ARRAY_PUSH(arena, &parsing->open->children, element);
    parsing->open = element;
    text_set_length(&parsing->text, 0);
}

static void on_text(void *context, const char *text, int length)
{
    text_append(&((struct parsing *)context)->text, text, (size_t)length);
}

static void on_end(void *context, const char *name)
{
    (void)name;
    struct parsing *parsing = context;
    if (parsing->open->children.count == 0)
        parsing->open->text =
            arena_string(parsing->arena, text_string(&parsing->text), parsing->text.length);
    parsing->open = parsing->open->parent;
}

static const struct xml *parse(struct arena *arena, const struct source *source,
                               struct diagnostic *fault)
{
    struct xml *document = ARENA_NEW(arena, struct xml);
    struct parsing parsing = {XML_ParserCreate(NULL), arena, source, .open = document};
    XML_SetUserData(parsing.parser, &parsing);
    XML_SetElementHandler(parsing.parser, on_start, on_end);
    XML_SetCharacterDataHandler(parsing.parser, on_text);
    const bool is_sound =
        XML_Parse(parsing.parser, source->text, (int)source->length, true) == XML_STATUS_OK;
    fault->at = place_of(&parsing);
    fault->message = is_sound ? NULL
                              : arena_format(arena, "this XML is damaged: %s",
                                             XML_ErrorString(XML_GetErrorCode(parsing.parser)));
    XML_ParserFree(parsing.parser);
    text_free(&parsing.text);
    return is_sound ? document->children.items[0] : NULL;
}

bool xml_is_available(void)
{
    return true;
}
#else
static const struct xml *parse(struct arena *arena, const struct source *source,
                               struct diagnostic *fault)
{
    fault->message = arena_format(arena, "cannot read '%s' without expat", source->path);
    return NULL;
}

bool xml_is_available(void)
{
    return false;
}
#endif

const struct xml *xml_read(struct arena *arena, const char *path, enum severity severity,
                           struct diagnostics *diagnostics)
{
    struct text content = {0};
    const int error = file_read(path, true, &content);
    const struct source source = {path, arena_string(arena, text_string(&content), content.length),
                                  (uint32_t)content.length};
    text_free(&content);
    struct diagnostic fault = {.severity = severity};
    const struct xml *root =
        error ? NULL : parse(arena, arena_copy(arena, &source, sizeof source), &fault);
    if (error)
        fault.message = arena_format(arena, "cannot read '%s': %s", path, file_error(error));
    if (!root)
        diagnostics_add(diagnostics, &fault);
    return root;
}

const struct xml *xml_child(const struct xml *element, const char *name)
{
    for (size_t i = 0; element && i < element->children.count; i++)
        if (strcmp(element->children.items[i]->name, name) == 0)
            return element->children.items[i];
    return &absent;
}

const struct xml *xml_child_with(const struct xml *element, const char *attribute,
                                 const char *value)
{
    for (size_t i = 0; i < element->children.count; i++)
        if (strcmp(xml_attribute(element->children.items[i], attribute), value) == 0)
            return element->children.items[i];
    return &absent;
}

const char *xml_attribute(const struct xml *element, const char *name)
{
    for (const char **pair = element->attributes; *pair; pair += 2)
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    return "";
}
