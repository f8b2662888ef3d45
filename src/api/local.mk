libengine_a_SOURCES += \
	src/api/bake.c \
	src/api/bake.h \
	src/api/film.c \
	src/api/film.h \
	src/api/recording.c \
	src/api/recording.h
