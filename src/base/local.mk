libengine_a_SOURCES += \
	src/base/arena.c \
	src/base/arena.h \
	src/base/array.c \
	src/base/array.h \
	src/base/budget.c \
	src/base/budget.h \
	src/base/common.h \
	src/base/diagnostic.c \
	src/base/diagnostic.h \
	src/base/hash.c \
	src/base/hash.h \
	src/base/hash_map.c \
	src/base/hash_map.h \
	src/base/map.c \
	src/base/map.h \
	src/base/memory.c \
	src/base/memory.h \
	src/base/pages.c \
	src/base/pages.h \
	src/base/random.h \
	src/base/stop.c \
	src/base/stop.h \
	src/base/suggest.c \
	src/base/suggest.h \
	src/base/text.c \
	src/base/text.h \
	src/base/utf8.c \
	src/base/utf8.h
libengine_a_SOURCES += src/os/thread.c src/os/thread.h
