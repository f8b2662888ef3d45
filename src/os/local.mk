libengine_a_SOURCES += \
	src/os/file.c \
	src/os/file.h \
	src/os/output_file.c \
	src/os/output_file.h \
	src/os/pool.c \
	src/os/pool.h \
	src/os/system.c \
	src/os/system.h \
	src/os/timeline.c \
	src/os/timeline.h
