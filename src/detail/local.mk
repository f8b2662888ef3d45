libengine_a_SOURCES += \
	src/detail/cache.c \
	src/detail/cache.h \
	src/detail/census.c \
	src/detail/census.h \
	src/detail/octree.c \
	src/detail/octree.h \
	src/detail/region.c \
	src/detail/region.h \
	src/detail/selection.c \
	src/detail/selection.h
