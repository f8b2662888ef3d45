libengine_a_SOURCES += \
	raster/camera/camera.c \
	raster/camera/camera.h \
	raster/camera/cutaway.c \
	raster/camera/cutaway.h \
	raster/camera/style.c \
	raster/camera/style.h \
	raster/camera/view.c \
	raster/camera/view.h
