AC_PREREQ([2.69])
AC_INIT([Corbel], [0.1.0], [], [corbel])
AC_CONFIG_SRCDIR([tui/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall -Wno-portability])
AM_SILENT_RULES([yes])
AC_CANONICAL_HOST

# Drawing is a tenth faster than with -O2. Code in which little time is spent is kept small instead.
AS_VAR_SET_IF([CFLAGS], [], [CFLAGS="-O3 -g" COLD_CFLAGS=-Os])
AC_SUBST([COLD_CFLAGS])
AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S
AC_CHECK_TOOL([OBJCOPY], [objcopy], [false])

# The libraries' own config scripts are not needed: a compiler and their headers are enough.
AC_SEARCH_LIBS([sqrt], [m])
AC_SEARCH_LIBS([pthread_create], [pthread], [], [AC_MSG_ERROR([POSIX threads are needed])])
AC_CHECK_HEADER([png.h], [], [AC_MSG_ERROR([libpng's headers are needed (libpng-dev, libpng-devel)])])
AC_SEARCH_LIBS([deflate], [z], [], [AC_MSG_ERROR([zlib is needed])])
AC_SEARCH_LIBS([png_create_write_struct], [png16 png], [], [AC_MSG_ERROR([libpng is needed])])

# Optional: without it, `corbel import` says what is missing.
AC_ARG_WITH([expat], [AS_HELP_STRING([--without-expat], [leave out the reading of 3MF and of Apparance procedures])])
AS_IF([test "$with_expat" != no],
      [AC_CHECK_HEADER([expat.h],
                       [AC_SEARCH_LIBS([XML_Parse], [expat], [AC_DEFINE([HAVE_EXPAT], [1], [For reading XML.])])])])

# Optional: without them, reading such a file says what is missing. Writing needs neither.
AC_ARG_WITH([minizip], [AS_HELP_STRING([--without-minizip], [leave out the reading of 3MF])])
AS_IF([test "$with_minizip" != no],
      [AC_CHECK_HEADER([minizip/unzip.h],
                       [AC_SEARCH_LIBS([unzOpen64], [minizip], [AC_DEFINE([HAVE_MINIZIP], [1], [For reading ZIP.])])])])
AC_ARG_WITH([jansson], [AS_HELP_STRING([--without-jansson], [leave out the reading of glTF])])
AS_IF([test "$with_jansson" != no],
      [AC_CHECK_HEADER([jansson.h],
                       [AC_SEARCH_LIBS([json_loadb], [jansson], [AC_DEFINE([HAVE_JANSSON], [1], [For reading JSON.])])])])
AC_ARG_WITH([jpeg], [AS_HELP_STRING([--without-jpeg], [leave out the reading of JPEG])])
AS_IF([test "$with_jpeg" != no],
      [AC_CHECK_HEADER([jpeglib.h],
                       [AC_SEARCH_LIBS([jpeg_mem_src], [jpeg], [AC_DEFINE([HAVE_JPEG], [1], [For reading JPEG.])])])])

# Optional: without it, `corbel bake` says what is missing. Playing a cache needs nothing.
AC_ARG_WITH([ode], [AS_HELP_STRING([--without-ode], [leave out the simulation of rigid bodies])])
# It brings the C++ library with it, so it is not linked: `bake` loads it, by the name that a link
# would have recorded.
AC_SEARCH_LIBS([dlopen], [dl])
AC_CHECK_TOOL([OBJDUMP], [objdump], [false])
AS_IF([test "$with_ode" != no],
      [AC_MSG_CHECKING([for the shared library of the Open Dynamics Engine])
       without_ode=$LIBS
       LIBS="-lode $LIBS"
       ode_library=
       AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <ode/ode.h>]], [[dInitODE();]])],
                      [ode_library=`$OBJDUMP -p conftest$EXEEXT | sed -n 's/^ *NEEDED *\(libode.*\)/\1/p'`])
       LIBS=$without_ode
       AC_MSG_RESULT([${ode_library:-no}])
       AS_IF([test -n "$ode_library"],
             [AC_DEFINE_UNQUOTED([ODE_LIBRARY], ["$ode_library"], [The file to load for rigid bodies.])])])

# Optional: without it, `letters` has only its own font. It too is loaded when it is needed.
AC_ARG_WITH([freetype], [AS_HELP_STRING([--without-freetype], [leave out the reading of font files])])
AC_ARG_VAR([FREETYPE_CFLAGS], [compiler flags for FreeType's headers])
AS_IF([test "$with_freetype" != no],
      [AC_MSG_CHECKING([for the shared library of FreeType])
       : ${FREETYPE_CFLAGS=`pkg-config --cflags freetype2 2>/dev/null || echo -I/usr/include/freetype2`}
       without_freetype=$LIBS
       plain_cppflags=$CPPFLAGS
       LIBS="-lfreetype $LIBS"
       CPPFLAGS="$FREETYPE_CFLAGS $CPPFLAGS"
       freetype_library=
       AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <ft2build.h>
                                         #include FT_FREETYPE_H]], [[FT_Done_FreeType(0);]])],
                      [freetype_library=`$OBJDUMP -p conftest$EXEEXT | sed -n 's/^ *NEEDED *\(libfreetype.*\)/\1/p'`])
       LIBS=$without_freetype
       CPPFLAGS=$plain_cppflags
       AC_MSG_RESULT([${freetype_library:-no}])
       AS_IF([test -n "$freetype_library"],
             [AC_DEFINE_UNQUOTED([FREETYPE_LIBRARY], ["$freetype_library"], [The file to load for fonts.])],
             [FREETYPE_CFLAGS=])])

# What src/ and raster/ need. Every program links to these, and only tui/ to CURSES_LIBS.
AC_SUBST([ENGINE_LIBS], [$LIBS])

LIBS=
AC_CHECK_HEADERS([ncursesw/curses.h curses.h], [break])
# A static link has to name this half of ncurses, where it is a library of its own.
AC_SEARCH_LIBS([tigetstr], [tinfow tinfo])
AC_SEARCH_LIBS([wadd_wch], [ncursesw ncurses], [],
               [AC_MSG_ERROR([ncursesw is needed (libncurses-dev, ncurses-devel)])])
AC_SUBST([CURSES_LIBS], [$LIBS])
LIBS=$ENGINE_LIBS

# For the tests only.
AC_CHECK_LIB([cmocka], [_cmocka_run_group_tests], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])
AC_CHECK_PROGS([PYTHON], [python3], [false])

AM_CONDITIONAL([X86_64], [test "$host_cpu" = x86_64])
AM_CONDITIONAL([AARCH64], [test "$host_cpu" = aarch64])

AC_CONFIG_FILES([Makefile corbel.pc:src/api/library/corbel.pc.in])
AC_OUTPUT
