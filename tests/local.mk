EXTRA_DIST += tests/harness.py tests/test_layers.py tests/bench tests/cli tests/conformance \
	tests/faults tests/fuzz/inputs tests/fuzz/run tests/lang tests/library tests/promises tests/tui

check_LIBRARIES = tests/fuzz/libtargets.a
tests_fuzz_libtargets_a_CPPFLAGS = $(AM_CPPFLAGS) -DSOURCE_FOLDER='"$(abs_srcdir)"'
tests_fuzz_libtargets_a_SOURCES = \
	tests/fuzz/procedure.c \
	tests/fuzz/procedure.h \
	tests/fuzz/require.h \
	tests/fuzz/show.c \
	tests/fuzz/show.h \
	tests/fuzz/targets.c \
	tests/fuzz/targets.h

if HAVE_CMOCKA
check_PROGRAMS = tests/unit/run
endif

tests_unit_run_CPPFLAGS = $(AM_CPPFLAGS) -DSOURCE_FOLDER='"$(abs_srcdir)"'
tests_unit_run_LDADD = tests/fuzz/libtargets.a $(corbel_libraries) -lcmocka
tests_unit_run_SOURCES = \
	tests/unit/base.c \
	tests/unit/detail.c \
	tests/unit/fuzz_inputs.c \
	tests/unit/hash.c \
	tests/unit/input.c \
	tests/unit/main.c \
	tests/unit/maths.c \
	tests/unit/model.c \
	tests/unit/raster.c \
	tests/unit/scene.h \
	tests/unit/schedule.c \
	tests/unit/solid.c \
	tests/unit/store.c \
	tests/unit/unit.h

check-local: corbel$(EXEEXT) $(noinst_DATA) corbel.pc $(check_PROGRAMS)
	@test -n '$(check_PROGRAMS)' || { echo 'The unit tests need cmocka: install it and configure again.'; false; }
	tests/unit/run$(EXEEXT)
	CC='$(CC)' CFLAGS='$(CFLAGS)' CORBEL='$(abs_builddir)/corbel$(EXEEXT)' $(PYTHON) -B -m unittest discover -s '$(srcdir)/tests'

EXTRA_PROGRAMS = tests/bench/sixel tests/fuzz/fuzzer
CLEANFILES = $(EXTRA_PROGRAMS)
tests_bench_sixel_SOURCES = tests/bench/sixel.c
tests_bench_sixel_LDADD = $(corbel_libraries)

# tests/fuzz/run builds this with the flags that it needs.
tests_fuzz_fuzzer_SOURCES = tests/fuzz/entry.c
tests_fuzz_fuzzer_LDADD = tests/fuzz/libtargets.a $(corbel_libraries)
tests_fuzz_fuzzer_LDFLAGS = $(AM_LDFLAGS) -fsanitize=fuzzer

# ROWS picks some by a pattern, as in: make bench ROWS=draw
.PHONY: bench
bench: all-local corbel$(EXEEXT) tests/bench/sixel$(EXEEXT)
	CC='$(CC)' $(PYTHON) -B '$(srcdir)/tests/bench/run.py' '$(abs_builddir)' '$(ROWS)'
