libengine_a_SOURCES += \
	raster/draw/caps.c \
	raster/draw/caps.h \
	raster/draw/cover.c \
	raster/draw/cover.h \
	raster/draw/cut_box.c \
	raster/draw/cut_box.h \
	raster/draw/cylinder.c \
	raster/draw/cylinder.h \
	raster/draw/edges.c \
	raster/draw/edges.h \
	raster/draw/grouping.c \
	raster/draw/grouping.h \
	raster/draw/kernels.h \
	raster/draw/patch.c \
	raster/draw/patch.h \
	raster/draw/polygon.c \
	raster/draw/polygon.h \
	raster/draw/section.c \
	raster/draw/section.h \
	raster/draw/shapes.c \
	raster/draw/shapes.h \
	raster/draw/tile.c \
	raster/draw/tile.h \
	raster/draw/tile_pool.c \
	raster/draw/tile_pool.h \
	raster/draw/traverse.c \
	raster/draw/traverse.h
