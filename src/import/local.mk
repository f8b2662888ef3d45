libengine_a_SOURCES += \
	src/import/apparance.c \
	src/import/apparance.h \
	src/import/builtins.c \
	src/import/builtins.h \
	src/import/literal.c \
	src/import/literal.h \
	src/import/procedure.c \
	src/import/procedure.h \
	src/import/rows.c \
	src/import/rows.h \
	src/import/wiring.c \
	src/import/wiring.h \
	src/import/xml.c \
	src/import/xml.h
