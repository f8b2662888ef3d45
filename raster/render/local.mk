libengine_a_SOURCES += \
	raster/render/overlay.c \
	raster/render/overlay.h \
	raster/render/render.c \
	raster/render/render.h
