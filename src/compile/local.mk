libengine_a_SOURCES += \
	src/compile/compile.c \
	src/compile/compile.h \
	src/compile/deciding.c \
	src/compile/deciding.h \
	src/compile/emit.c \
	src/compile/emit.h \
	src/compile/emit_call.c \
	src/compile/emit_call.h \
	src/compile/emitter.c \
	src/compile/emitter.h \
	src/compile/layout.c \
	src/compile/layout.h \
	src/compile/plan.c \
	src/compile/plan.h \
	src/compile/region.c \
	src/compile/region.h \
	src/compile/shortcut.h \
	src/compile/shorten.c \
	src/compile/shorten.h \
	src/compile/survey.c \
	src/compile/survey.h \
	src/compile/tape.h \
	src/compile/variant.h
