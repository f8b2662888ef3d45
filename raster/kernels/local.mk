libengine_a_SOURCES += \
	raster/kernels/body.h \
	raster/kernels/colour.h \
	raster/kernels/even.h \
	raster/kernels/fill.h \
	raster/kernels/lanes.h \
	raster/kernels/light.h \
	raster/kernels/openness.h \
	raster/kernels/plain.c \
	raster/kernels/resolve.h \
	raster/kernels/rod.h \
	raster/kernels/sets.c \
	raster/kernels/sets.h \
	raster/kernels/setup.h \
	raster/kernels/slivers.h \
	raster/kernels/small_boxes.h \
	raster/kernels/spots.h \
	raster/kernels/sunshine.h \
	raster/kernels/surfaces.h \
	raster/kernels/texels.h \
	raster/kernels/triangles.h

# Each instruction set that a processor may lack has a library of its own, to get its own flags.
if X86_64
libengine_a_SOURCES += raster/kernels/sse2.c
noinst_LIBRARIES += libavx2.a libavx512.a
engine_libraries += libavx2.a libavx512.a
libavx2_a_SOURCES = raster/kernels/avx2.c
libavx2_a_CFLAGS = $(AM_CFLAGS) -mavx2
libavx512_a_SOURCES = raster/kernels/avx512.c
libavx512_a_CFLAGS = $(AM_CFLAGS) -mavx512f
endif

if AARCH64
libengine_a_SOURCES += raster/kernels/neon.c
endif
