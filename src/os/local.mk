libengine_a_SOURCES += \
	src/os/crew.c \
	src/os/crew.h \
	src/os/file.c \
	src/os/file.h \
	src/os/file_stamp.c \
	src/os/file_stamp.h \
	src/os/folder.c \
	src/os/folder.h \
	src/os/input_file.c \
	src/os/input_file.h \
	src/os/installation.c \
	src/os/installation.h \
	src/os/output_file.c \
	src/os/output_file.h \
	src/os/packed.c \
	src/os/packed.h \
	src/os/packed_none.c \
	src/os/pool.c \
	src/os/pool.h \
	src/os/shared_library.c \
	src/os/shared_library.h \
	src/os/system.c \
	src/os/system.h \
	src/os/thread.c \
	src/os/thread.h \
	src/os/timeline.c \
	src/os/timeline.h
