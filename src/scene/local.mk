libengine_a_SOURCES += \
	src/scene/actor.c \
	src/scene/actor.h \
	src/scene/built.c \
	src/scene/built.h \
	src/scene/caches.c \
	src/scene/caches.h \
	src/scene/cast.c \
	src/scene/cast.h \
	src/scene/ode.c \
	src/scene/ode.h \
	src/scene/scene.c \
	src/scene/scene.h \
	src/scene/schedule.c \
	src/scene/schedule.h \
	src/scene/snapshot.c \
	src/scene/snapshot.h
