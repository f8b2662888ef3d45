libengine_a_SOURCES += \
	src/mesh/crease.c \
	src/mesh/crease.h \
	src/mesh/deform.c \
	src/mesh/deform.h \
	src/mesh/facets.c \
	src/mesh/facets.h \
	src/mesh/figure.c \
	src/mesh/figure.h \
	src/mesh/figure_sweep.c \
	src/mesh/figure_sweep.h \
	src/mesh/loft.c \
	src/mesh/loft.h \
	src/mesh/mesh.c \
	src/mesh/mesh.h \
	src/mesh/patches.c \
	src/mesh/patches.h \
	src/mesh/path.c \
	src/mesh/path.h \
	src/mesh/remake.c \
	src/mesh/remake.h \
	src/mesh/seams.c \
	src/mesh/seams.h \
	src/mesh/solids.c \
	src/mesh/solids.h
