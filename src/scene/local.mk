libengine_a_SOURCES += \
	src/scene/actor.c \
	src/scene/actor.h \
	src/scene/bake.c \
	src/scene/bake.h \
	src/scene/built.c \
	src/scene/built.h \
	src/scene/caches.c \
	src/scene/caches.h \
	src/scene/cast.c \
	src/scene/cast.h \
	src/scene/film.c \
	src/scene/film.h \
	src/scene/recording.c \
	src/scene/recording.h \
	src/scene/scene.c \
	src/scene/scene.h \
	src/scene/schedule.c \
	src/scene/schedule.h \
	src/scene/tableau.c \
	src/scene/tableau.h
