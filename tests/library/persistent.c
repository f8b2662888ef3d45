/* A host that tries each call again when there is no memory for it, and prints what it got:
 *   persistent FILE OUTPUT... */
#include <corbel.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static corbel_engine *engine;

/* A library under ours may report its own want of memory as a plain failure. */
static int should_retry(corbel_status status)
{
    if (status == CORBEL_OK)
        return 0;
    if (status == CORBEL_NO_MEMORY || strstr(corbel_error(engine)->cause, "memory"))
        return 1;
    fputs(corbel_error(engine)->text, stderr);
    exit(1);
}

#define PERSIST(call) while (should_retry(call))

int main(int count, char **words)
{
    while (!engine)
        engine = corbel_engine_open(2);
    corbel_document *document;
    const corbel_summary *summary;
    PERSIST(corbel_open(engine, words[1], NULL, &document))
    {
    }
    PERSIST(corbel_set_option(document, "size", "48x40"))
    {
    }
    PERSIST(corbel_set_frame(document, 9))
    {
    }
    for (int i = 2; i < count; i++)
        PERSIST(corbel_export(document, words[i]))
        {
        }
    PERSIST(corbel_make_meshes(document))
    {
    }
    PERSIST(corbel_build(document, &summary))
    {
    }
    printf("%lu %zu\n", (unsigned long)summary->triangles, corbel_instance_count(document));
    corbel_engine_close(engine);
    return 0;
}
