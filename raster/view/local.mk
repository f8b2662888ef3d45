libengine_a_SOURCES += \
	raster/view/annotations.c \
	raster/view/annotations.h \
	raster/view/framing.c \
	raster/view/framing.h \
	raster/view/heat.c \
	raster/view/heat.h \
	raster/view/refine.c \
	raster/view/refine.h \
	raster/view/scenery.c \
	raster/view/scenery.h
