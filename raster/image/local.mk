libengine_a_SOURCES += \
	raster/image/image.c \
	raster/image/image.h \
	raster/image/ink.c \
	raster/image/ink.h \
	raster/image/lettering.c \
	raster/image/lettering.h \
	raster/image/srgb.c \
	raster/image/srgb.h
