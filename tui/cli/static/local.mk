# The one-file program: the objects of `corbel`, linked statically, with what they would otherwise
# read from the system.
EXTRA_PROGRAMS += corbel-static tui/cli/static/list_characters
CLEANFILES += tui/cli/static/contents.c
EXTRA_DIST += tui/cli/static/no_unwinding.ld tui/cli/static/write_contents

corbel_static_SOURCES = $(corbel_SOURCES) \
	tui/cli/static/characters.c \
	tui/cli/static/contents.h \
	tui/cli/static/locale.c \
	tui/cli/static/no_libraries.c \
	tui/cli/static/terminals.c
nodist_corbel_static_SOURCES = tui/cli/static/contents.c
corbel_static_LDADD = $(corbel_libraries)

# --wrap sends each call of f to __wrap_f, from ncurses too. --defsym leaves out 100 kB that
# libjpeg-turbo links into every decoder, but uses only to encode.
corbel_static_LDFLAGS = $(AM_LDFLAGS) -static -s -Wl,--gc-sections \
	-Wl,-T,$(srcdir)/tui/cli/static/no_unwinding.ld \
	-Wl,--wrap=mbrtowc,--wrap=wcrtomb,--wrap=wcwidth,--wrap=iswalpha,--wrap=iswprint \
	-Wl,--wrap=setlocale,--wrap=newlocale,--wrap=nl_langinfo,--wrap=newterm \
	-Wl,--defsym=jsimd_huff_encode_one_block_sse2=0,--defsym=jconst_huff_encode_one_block=0

tui_cli_static_list_characters_SOURCES = tui/cli/static/list_characters.c

tui/cli/static/contents.c: tui/cli/static/write_contents tui/cli/static/list_characters$(EXEEXT) \
		$(nobase_dist_pkgdata_DATA) Makefile
	$(AM_V_GEN)(cd '$(srcdir)' && tui/cli/static/write_contents $(nobase_dist_pkgdata_DATA)) >$@.new
	$(AM_V_at)tui/cli/static/list_characters$(EXEEXT) >>$@.new && mv $@.new $@
