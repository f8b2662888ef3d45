libengine_a_SOURCES += \
	src/detail/audit.c \
	src/detail/audit.h \
	src/detail/building.c \
	src/detail/cache.c \
	src/detail/cache.h \
	src/detail/census.c \
	src/detail/census.h \
	src/detail/inquest.c \
	src/detail/inquest.h \
	src/detail/ledger.c \
	src/detail/ledger.h \
	src/detail/octree.c \
	src/detail/octree.h \
	src/detail/recolour.c \
	src/detail/recolour.h \
	src/detail/region.c \
	src/detail/region.h \
	src/detail/selection.c \
	src/detail/selection.h \
	src/detail/shelf.h \
	src/detail/tree.c \
	src/detail/tree.h
