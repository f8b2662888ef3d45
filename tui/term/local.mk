libtui_a_SOURCES += \
	tui/term/abilities.c \
	tui/term/abilities.h \
	tui/term/contrast.c \
	tui/term/contrast.h \
	tui/term/input.c \
	tui/term/input.h \
	tui/term/pacer.c \
	tui/term/pacer.h \
	tui/term/painter.c \
	tui/term/painter.h \
	tui/term/picture.c \
	tui/term/picture.h \
	tui/term/screen.c \
	tui/term/screen.h \
	tui/term/terminal.c \
	tui/term/terminal.h
