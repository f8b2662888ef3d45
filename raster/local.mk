libcorbel_a_SOURCES += \
	raster/camera.c \
	raster/camera.h \
	raster/cover.c \
	raster/cover.h \
	raster/crew.c \
	raster/crew.h \
	raster/cylinder.c \
	raster/cylinder.h \
	raster/edges.c \
	raster/edges.h \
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
	raster/encode/sixel.c \
	raster/encode/sixel.h \
	raster/framing.c \
	raster/framing.h \
	raster/ground.c \
	raster/ground.h \
	raster/heat.c \
	raster/heat.h \
	raster/image.c \
	raster/image.h \
	raster/kernels/body.h \
	raster/kernels/colour.h \
	raster/kernels/fill.h \
	raster/kernels/kernels.c \
	raster/kernels/kernels.h \
	raster/kernels/lanes.h \
	raster/kernels/light.h \
	raster/kernels/openness.h \
	raster/kernels/plain.c \
	raster/kernels/resolve.h \
	raster/kernels/setup.h \
	raster/kernels/spots.h \
	raster/kernels/sunshine.h \
	raster/lettering.c \
	raster/lettering.h \
	raster/occlusion.c \
	raster/occlusion.h \
	raster/overlay.c \
	raster/overlay.h \
	raster/patch.c \
	raster/patch.h \
	raster/polygon.c \
	raster/polygon.h \
	raster/refine.c \
	raster/refine.h \
	raster/render.c \
	raster/render.h \
	raster/scenery.c \
	raster/scenery.h \
	raster/shade.c \
	raster/shade.h \
	raster/shadow.c \
	raster/shadow.h \
	raster/shapes.c \
	raster/shapes.h \
	raster/srgb.c \
	raster/srgb.h \
	raster/style.c \
	raster/style.h \
	raster/survey.c \
	raster/survey.h \
	raster/tile.c \
	raster/tile.h \
	raster/traverse.c \
	raster/traverse.h \
	raster/vec3f.h \
	raster/view.c \
	raster/view.h

# Each instruction set that a processor may lack has a library of its own, to get its own flags.
if X86_64
libcorbel_a_SOURCES += raster/kernels/sse2.c
noinst_LIBRARIES += libavx2.a libavx512.a
corbel_libraries += libavx2.a libavx512.a
libavx2_a_SOURCES = raster/kernels/avx2.c
libavx2_a_CFLAGS = $(AM_CFLAGS) -mavx2
libavx512_a_SOURCES = raster/kernels/avx512.c
libavx512_a_CFLAGS = $(AM_CFLAGS) -mavx512f
endif

if AARCH64
libcorbel_a_SOURCES += raster/kernels/neon.c
endif
