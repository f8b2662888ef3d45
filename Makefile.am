AM_CPPFLAGS = -I$(top_srcdir) -include config.h -DCORBEL_PROCS_FOLDER='"$(procsdir)"'

# Without contraction every processor gives the same bits. Values in call frames are untyped
# memory that is read as whatever its wire carries, which rules out strict aliasing.
AM_CFLAGS = -std=c11 -pthread -Wall -Wextra -ffp-contract=off -fno-math-errno -fno-strict-aliasing
AM_LDFLAGS = -pthread
ARFLAGS = cr

# Everything but the command line, so that the unit tests can link to it.
noinst_LIBRARIES = libcorbel.a
libcorbel_a_SOURCES =
corbel_libraries = libcorbel.a

bin_PROGRAMS = corbel
corbel_SOURCES =
corbel_LDADD = $(corbel_libraries)

EXTRA_DIST = README.md bootstrap

include src/local.mk
include raster/local.mk
include tui/local.mk
include procs/local.mk
include doc/local.mk
include tests/local.mk
