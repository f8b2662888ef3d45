AM_CPPFLAGS = -I$(top_srcdir) -include config.h $(FREETYPE_CFLAGS) -DCORBEL_PROCS_FOLDER='"$(procsdir)"'

# Without contraction every processor gives the same bits. Values in call frames are untyped
# memory that is read as whatever its wire carries, which rules out strict aliasing. The same objects
# go into the programs and the shared library.
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -ffp-contract=off -fno-math-errno -fno-strict-aliasing \
	-fPIC -fvisibility=hidden

# Little time is spent in these, and keeping them small keeps the one-file program under 4 MB.
tui/%.o src/api/%.o src/check/%.o src/compile/%.o src/edit/%.o src/font/%.o src/import/%.o \
src/syntax/%.o src/detail/ledger.o src/detail/tree.o src/io/gltf.o src/io/gltf_nodes.o \
src/io/gltf_scene.o src/io/outline_file.o src/io/read_gltf.o src/io/read_mtl.o src/ops/print.o \
src/os/output_file.o src/scene/provenance.o raster/view/annotations.o: CFLAGS += $(COLD_CFLAGS)
src/api/library/%.o: COLD_CFLAGS =
# Here the plain kernels are only the reference, since every such processor has SSE2.
if X86_64
raster/kernels/plain.o: CFLAGS += $(COLD_CFLAGS)
endif

AM_LDFLAGS = -pthread
ARFLAGS = cr

# Everything but the command line is in these, so that the unit tests can link to it.
noinst_LIBRARIES = libengine.a libtui.a
libengine_a_SOURCES =
libtui_a_SOURCES =
engine_libraries = libengine.a
corbel_libraries = libtui.a $(engine_libraries) $(CURSES_LIBS)

bin_PROGRAMS = corbel
corbel_SOURCES =
corbel_LDADD = $(corbel_libraries)

EXTRA_DIST = README.md bootstrap

include src/base/local.mk
include src/os/local.mk
include src/maths/local.mk
include src/model/local.mk
include src/mesh/local.mk
include src/solid/local.mk
include src/font/local.mk
include src/io/local.mk
include src/ops/local.mk
include src/syntax/local.mk
include src/check/local.mk
include src/edit/local.mk
include src/import/local.mk
include src/compile/local.mk
include src/vm/local.mk
include src/detail/local.mk
include src/scene/local.mk
include raster/image/local.mk
include raster/camera/local.mk
include raster/draw/local.mk
include raster/light/local.mk
include raster/kernels/local.mk
include raster/render/local.mk
include raster/encode/local.mk
include raster/view/local.mk
include src/api/local.mk
include src/api/library/local.mk
include tui/term/local.mk
include tui/editor/local.mk
include tui/cli/local.mk
include procs/local.mk
include doc/local.mk
include tests/local.mk
include tui/cli/static/local.mk
