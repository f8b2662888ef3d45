libcorbel_a_SOURCES += \
	tui/editor/catalogue.c tui/editor/catalogue.h \
	tui/editor/change.c tui/editor/change.h \
	tui/editor/colour.c tui/editor/colour.h \
	tui/editor/commands/add.c \
	tui/editor/commands/commands.h \
	tui/editor/commands/file.c \
	tui/editor/commands/jump.c \
	tui/editor/commands/move.c \
	tui/editor/commands/pins.c \
	tui/editor/commands/procs.c \
	tui/editor/commands/rows.c \
	tui/editor/commands/values.c \
	tui/editor/commands/view.c \
	tui/editor/commands/wires.c \
	tui/editor/editor.c tui/editor/editor.h \
	tui/editor/field.c tui/editor/field.h \
	tui/editor/fuzzy.c tui/editor/fuzzy.h \
	tui/editor/history.c tui/editor/history.h \
	tui/editor/journal.c tui/editor/journal.h \
	tui/editor/keys.c tui/editor/keys.h \
	tui/editor/mouse.c tui/editor/mouse.h \
	tui/editor/orders.c tui/editor/orders.h \
	tui/editor/outline.c tui/editor/outline.h \
	tui/editor/panes/graph.c \
	tui/editor/panes/help.c \
	tui/editor/panes/layout.c \
	tui/editor/panes/panes.h \
	tui/editor/panes/popups.c \
	tui/editor/panes/preview.c \
	tui/editor/panes/procs.c \
	tui/editor/panes/properties.c \
	tui/editor/panes/status.c \
	tui/editor/panes/widgets.c tui/editor/panes/widgets.h \
	tui/editor/popup.c tui/editor/popup.h \
	tui/editor/preview.c tui/editor/preview.h \
	tui/editor/run.c tui/editor/run.h \
	tui/editor/settings.h \
	tui/editor/situation.c tui/editor/situation.h \
	tui/editor/store.c tui/editor/store.h \
	tui/editor/work/build.c tui/editor/work/build.h \
	tui/editor/work/drawing.c tui/editor/work/drawing.h \
	tui/editor/work/pick.c tui/editor/work/pick.h \
	tui/editor/work/reading.c tui/editor/work/reading.h \
	tui/editor/work/runner.c tui/editor/work/runner.h \
	tui/editor/work/workshop.c tui/editor/work/workshop.h \
	tui/term/abilities.c tui/term/abilities.h \
	tui/term/input.c tui/term/input.h \
	tui/term/pacer.c tui/term/pacer.h \
	tui/term/painter.c tui/term/painter.h \
	tui/term/picture.c tui/term/picture.h \
	tui/term/screen.c tui/term/screen.h \
	tui/term/terminal.c tui/term/terminal.h

corbel_SOURCES += \
	tui/cli/bench.c \
	tui/cli/check.c \
	tui/cli/commands.h \
	tui/cli/doctor.c \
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
