libengine_a_SOURCES += \
	raster/encode/ascii.c \
	raster/encode/ascii.h \
	raster/encode/blocks.c \
	raster/encode/blocks.h \
	raster/encode/cells.c \
	raster/encode/cells.h \
	raster/encode/kitty.c \
	raster/encode/kitty.h \
	raster/encode/palette.c \
	raster/encode/palette.h \
	raster/encode/png.c \
	raster/encode/png.h \
	raster/encode/regions.c \
	raster/encode/regions.h \
	raster/encode/sixel.c \
	raster/encode/sixel.h
