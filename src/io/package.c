#include "src/io/package.h"

#ifdef HAVE_PACKAGES

#include "src/base/memory.h"

#include <errno.h>
#include <expat.h>
#include <minizip/unzip.h>
#include <string.h>

enum { STEP_BYTES = 64 << 10, IN_EITHER_CASE = 2 };

/* minizip does not tell a lack of memory from damage. */
static bool fail_for_archive(struct package *package, const char *cause, const char *entry)
{
    if (errno == ENOMEM)
        memory_fail();
    return reading_fail(package->reading, "%s%s", cause, entry);
}

bool package_open(struct package *package)
{
    errno = 0;
    package->archive = unzOpen64(package->reading->scanner.path);
    return package->archive ||
           fail_for_archive(package, "this is not a ZIP archive, or it is cut short", "");
}

void package_close(struct package *package)
{
    XML_ParserFree(package->parser);
    if (package->archive)
        unzClose(package->archive);
}

bool package_fail(struct package *package, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause = arena_vformat(package->reading->scanner.arena, format, arguments);
    va_end(arguments);
    return reading_fail(package->reading, "%s:%lu: %s", package->entry,
                        (unsigned long)XML_GetCurrentLineNumber(package->parser), cause);
}

static const char *without_prefix(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *attribute_named(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(without_prefix(attributes[0]), name) == 0 &&
            strncmp(attributes[0], "xmlns", strlen("xmlns")) != 0)
            return attributes[1];
    return NULL;
}

static void on_start(void *context, const char *name, const char **attributes)
{
    const struct package *package = context;
    if (!package->reading->scanner.error)
        package->listener->start(package->listener->context, without_prefix(name), attributes);
}

static void on_end(void *context, const char *name)
{
    const struct package *package = context;
    if (!package->reading->scanner.error && package->listener->end)
        package->listener->end(package->listener->context, without_prefix(name));
}

/* An entry may unpack to no more than the reading's budget, which bounds the time that it takes. */
static bool parse_entry(struct package *package)
{
    struct mesh_reading *reading = package->reading;
    size_t room = reading->mesh.arena->budget->limit;
    for (int count = 1; count > 0 && !reading->scanner.error;) {
        if (stop_requested(reading->crew.stop))
            return reading_fail(reading, "stopped");
        void *bytes = XML_GetBuffer(package->parser, STEP_BYTES);
        if (!bytes)
            memory_fail();
        errno = 0;
        count = unzReadCurrentFile(package->archive, bytes, STEP_BYTES);
        if (count < 0 || (count == 0 && unzCloseCurrentFile(package->archive) != UNZ_OK))
            return fail_for_archive(package, "the archive is damaged in ", package->entry);
        if ((size_t)count > room)
            memory_fail();
        room -= (size_t)count;
        if (XML_ParseBuffer(package->parser, count, count == 0) == XML_STATUS_OK)
            continue;
        if (XML_GetErrorCode(package->parser) == XML_ERROR_NO_MEMORY)
            memory_fail();
        package_fail(package, "this XML is damaged: %s",
                     XML_ErrorString(XML_GetErrorCode(package->parser)));
    }
    return !reading->scanner.error;
}

bool package_read(struct package *package, const char *entry, const struct xml_listener *listener)
{
    package->entry = entry + (*entry == '/');
    package->listener = listener;
    errno = 0;
    if (unzLocateFile(package->archive, package->entry, IN_EITHER_CASE) != UNZ_OK)
        return fail_for_archive(package, "the archive lacks ", package->entry);
    if (unzOpenCurrentFile(package->archive) != UNZ_OK)
        return fail_for_archive(package, "cannot unpack ", package->entry);
    XML_ParserFree(package->parser);
    package->parser = XML_ParserCreate(NULL);
    if (!package->parser)
        memory_fail();
    XML_SetUserData(package->parser, package);
    XML_SetElementHandler(package->parser, on_start, on_end);
    return parse_entry(package);
}

#endif
