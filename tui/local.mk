libcorbel_a_SOURCES += \
	tui/term/abilities.c tui/term/abilities.h \
	tui/term/input.c tui/term/input.h \
	tui/term/picture.c tui/term/picture.h

corbel_SOURCES += \
	tui/cli/bench.c \
	tui/cli/check.c \
	tui/cli/commands.h \
	tui/cli/edit.c \
	tui/cli/eval.c \
	tui/cli/export.c \
	tui/cli/fmt.c \
	tui/cli/job.c tui/cli/job.h \
	tui/cli/library.c tui/cli/library.h \
	tui/cli/main.c \
	tui/cli/ops.c \
	tui/cli/options.c tui/cli/options.h \
	tui/cli/render.c \
	tui/cli/report.c tui/cli/report.h \
	tui/cli/stats.c \
	tui/cli/values.c tui/cli/values.h
