libengine_a_SOURCES += \
	src/edit/edit.c \
	src/edit/edit.h \
	src/edit/edit_keys.c \
	src/edit/edit_keys.h \
	src/edit/edit_names.c \
	src/edit/edit_names.h \
	src/edit/edit_pins.c \
	src/edit/edit_pins.h \
	src/edit/edit_procs.c \
	src/edit/edit_procs.h \
	src/edit/edit_rows.c \
	src/edit/edit_rows.h \
	src/edit/edit_uses.c \
	src/edit/edit_uses.h \
	src/edit/nudge.c \
	src/edit/nudge.h
