/* A host that builds one document again and again, as the editor does:
 *   editing FILE
 * Each line of its input is NAME VALUE, for an input or an --option; or `export PATH`, which
 * it answers with the messages and then a line of a full stop. */
#include <corbel.h>

#include <stdio.h>
#include <string.h>

static void obey(corbel_engine *engine, corbel_document *document, const char *name,
                 const char *value)
{
    if (strcmp(name, "export") != 0) {
        if (name[0] == '-' ? corbel_set_option(document, name + 2, value)
                           : corbel_set_input(document, name, value))
            fputs(corbel_error(engine)->text, stderr);
        return;
    }
    corbel_export(document, value);
    for (size_t i = 0; i < corbel_message_count(engine); i++)
        fputs(corbel_message_at(engine, i)->text, stdout);
    puts(".");
    fflush(stdout);
}

int main(int count, char **words)
{
    corbel_engine *engine = corbel_engine_open(3);
    corbel_document *document;
    if (count != 2 || !engine || corbel_open(engine, words[1], NULL, &document))
        return 1;
    char name[100];
    char value[100];
    while (scanf("%99s %99s", name, value) == 2)
        obey(engine, document, name, value);
    corbel_engine_close(engine);
    return 0;
}
