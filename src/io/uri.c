#include "src/io/uri.h"

#include "src/os/file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LETTERS_AND_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

bool uri_is_data(const char *uri)
{
    return strncasecmp(uri, "data:", strlen("data:")) == 0;
}

const char *uri_data(struct arena *arena, const char *uri, size_t *length)
{
    static const char marker[] = ";base64,";
    static const char digits[] = LETTERS_AND_DIGITS "+/";
    const char *at = strstr(uri, marker);
    if (!at)
        return NULL;
    char *bytes = ARENA_ARRAY(arena, char, strlen(at) / 4 * 3 + 3);
    uint32_t bits = 0;
    int bit_count = 0;
    *length = 0;
    for (at += strlen(marker); *at && *at != '='; at++) {
        const char *digit = strchr(digits, *at);
        if (!digit)
            return NULL;
        bits = bits << 6 | (uint32_t)(digit - digits);
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[(*length)++] = (char)(bits >> bit_count & 0xff);
        }
    }
    return bytes;
}

const char *uri_local_path(struct arena *arena, const char *user, const char *uri)
{
    if (uri[strspn(uri, LETTERS_AND_DIGITS "+-.")] == ':' || strncmp(uri, "//", 2) == 0)
        return NULL;
    const size_t folder = uri[0] == '/' ? 0 : path_folder_length(user);
    char *path = arena_format(arena, "%.*s%s", (int)folder, user, uri);
    char *to = path + folder;
    for (const char *at = uri; *at; at++) {
        *to = *at;
        if (*at == '%' && strspn(at + 1, "0123456789abcdefABCDEF") >= 2) {
            *to = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        to++;
    }
    *to = '\0';
    return path;
}
