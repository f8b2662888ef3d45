procsdir = $(pkgdatadir)/procs
examplesdir = $(procsdir)/examples
dist_examples_DATA = \
	procs/examples/apartments.corbel \
	procs/examples/array.corbel \
	procs/examples/colours.corbel \
	procs/examples/forever.corbel \
	procs/examples/menger.corbel \
	procs/examples/table.corbel \
	procs/examples/tree.corbel

# The program looks for procs/ beside itself, so a separate build tree gets a link.
all-local:
	$(AM_V_at)test -e procs || $(LN_S) '$(abs_top_srcdir)/procs' procs

distclean-local:
	test ! -L procs || rm procs
