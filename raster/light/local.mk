libengine_a_SOURCES += \
	raster/light/ground.c \
	raster/light/ground.h \
	raster/light/occlusion.c \
	raster/light/occlusion.h \
	raster/light/shade.c \
	raster/light/shade.h \
	raster/light/shading.h \
	raster/light/shadow.c \
	raster/light/shadow.h \
	raster/light/survey.c \
	raster/light/survey.h \
	raster/light/translucent.c \
	raster/light/translucent.h
