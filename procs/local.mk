procsdir = $(pkgdatadir)/procs
nobase_dist_pkgdata_DATA = \
	procs/city/canals.corbel \
	procs/city/city.corbel \
	procs/city/facades.corbel \
	procs/city/housing.corbel \
	procs/city/industry.corbel \
	procs/city/layout.corbel \
	procs/city/parks.corbel \
	procs/city/steel.corbel \
	procs/city/streets.corbel \
	procs/city/towers.corbel \
	procs/city/zones.corbel \
	procs/compat/openscad.corbel \
	procs/compat/apparance.corbel \
	procs/examples/apartments.corbel \
	procs/examples/array.corbel \
	procs/examples/block.corbel \
	procs/examples/bracket.corbel \
	procs/examples/chapel.corbel \
	procs/examples/colours.corbel \
	procs/examples/crane.corbel \
	procs/examples/crates.corbel \
	procs/examples/crates.csv \
	procs/examples/enclosure.corbel \
	procs/examples/forever.corbel \
	procs/examples/gear.corbel \
	procs/examples/menger.corbel \
	procs/examples/pylon.corbel \
	procs/examples/site-buildings.csv \
	procs/examples/site-ground.csv \
	procs/examples/site.corbel \
	procs/examples/stair.corbel \
	procs/examples/table.corbel \
	procs/examples/tree.corbel \
	procs/examples/village.corbel \
	procs/std/curves.corbel \
	procs/std/lsystem.corbel \
	procs/std/parts.corbel \
	procs/std/textures.corbel

# The program looks for procs/ beside itself, so a separate build tree gets a link.
all-local:
	$(AM_V_at)test -e procs || $(LN_S) '$(abs_top_srcdir)/procs' procs

distclean-local:
	test ! -L procs || rm procs
