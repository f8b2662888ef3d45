libengine_a_SOURCES += \
	src/api/bake.c \
	src/api/bake.h \
	src/api/file_list.c \
	src/api/file_list.h \
	src/api/film.c \
	src/api/film.h \
	src/api/launch.c \
	src/api/launch.h \
	src/api/recording.c \
	src/api/recording.h \
	src/api/reports.c \
	src/api/reports.h \
	src/api/runner.c \
	src/api/runner.h \
	src/api/saving.c \
	src/api/saving.h \
	src/api/setting_table.c \
	src/api/setting_table.h \
	src/api/setting_values.c \
	src/api/setting_values.h \
	src/api/settings.c \
	src/api/settings.h \
	src/api/still.c \
	src/api/still.h \
	src/api/viewer.c \
	src/api/viewer.h
