/* Prints the C source of `character_runs`, from the C library of the system that builds. */
#include <locale.h>
#include <stdbool.h>
#include <stdio.h>
#include <wchar.h>
#include <wctype.h>

enum { BEYOND_UNICODE = 0x110000 };

int main(void)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8") && !setlocale(LC_CTYPE, "en_US.UTF-8")) {
        fputs("the one-file program is built from the locale C.UTF-8, which is missing\n", stderr);
        return 1;
    }
    puts("const struct character_run character_runs[] = {");
    int run_width = 0;
    bool run_is_letter = false;
    for (wchar_t code = 0; code < BEYOND_UNICODE; code++) {
        const int width = wcwidth(code);
        const bool is_letter = iswalpha((wint_t)code) != 0;
        if (code == 0 || width != run_width || is_letter != run_is_letter)
            printf("{%d, %d, %d},\n", (int)code, width, is_letter);
        run_width = width;
        run_is_letter = is_letter;
    }
    printf("{%d, -1, 0}};\n", BEYOND_UNICODE);
    puts("const size_t character_run_count = COUNT_OF(character_runs);");
    return fflush(stdout) != 0;
}
