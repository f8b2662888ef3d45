# libcorbel: these objects, and what they need of the engine. Only corbel_* is visible in either
# form, so no name of ours can clash with a host's.
noinst_LIBRARIES += libhosted.a
libhosted_a_SOURCES = \
	src/api/library/album.c \
	src/api/library/album.h \
	src/api/library/document.c \
	src/api/library/document.h \
	src/api/library/engine.c \
	src/api/library/engine.h \
	src/api/library/inputs.c \
	src/api/library/mesh_set.c \
	src/api/library/mesh_set.h \
	src/api/library/messages.c \
	src/api/library/messages.h \
	src/api/library/numbers.c \
	src/api/library/numbers.h \
	src/api/library/options.c \
	src/api/library/showing.c \
	src/api/library/tessellation.c \
	src/api/library/tessellation.h \
	src/api/library/values.c

include_HEADERS = src/corbel.h
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = corbel.pc

# The number changes only if an old host would no longer work, and that is promised not to happen.
shared_library = libcorbel.so.1
library_objects = -Wl,--whole-archive libhosted.a -Wl,--no-whole-archive $(engine_libraries)

$(shared_library): libhosted.a $(engine_libraries)
	$(AM_V_CCLD)$(CCLD) $(CFLAGS) $(AM_LDFLAGS) $(LDFLAGS) -shared -Wl,-soname,$@ -o $@ \
		$(library_objects) $(ENGINE_LIBS)
	$(AM_V_at)rm -f libcorbel.so && $(LN_S) $@ libcorbel.so

libcorbel.a: libhosted.a $(engine_libraries)
	$(AM_V_AR)$(CCLD) -r -nostdlib -o libcorbel.o $(library_objects)
	$(AM_V_at)$(OBJCOPY) --localize-hidden libcorbel.o
	$(AM_V_at)rm -f $@ && $(AR) $(ARFLAGS) $@ libcorbel.o && $(RANLIB) $@ && rm libcorbel.o

noinst_DATA = $(shared_library) libcorbel.a
MOSTLYCLEANFILES = $(noinst_DATA) libcorbel.so

install-exec-local: $(noinst_DATA)
	$(MKDIR_P) '$(DESTDIR)$(libdir)'
	$(INSTALL) $(shared_library) '$(DESTDIR)$(libdir)'
	$(INSTALL_DATA) libcorbel.a '$(DESTDIR)$(libdir)'
	cd '$(DESTDIR)$(libdir)' && rm -f libcorbel.so && $(LN_S) $(shared_library) libcorbel.so

uninstall-local: uninstall-docs
	cd '$(DESTDIR)$(libdir)' && rm -f $(noinst_DATA) libcorbel.so
