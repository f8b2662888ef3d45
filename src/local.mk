libcorbel_a_SOURCES += \
	src/base/arena.c src/base/arena.h \
	src/base/array.c src/base/array.h \
	src/base/budget.c src/base/budget.h \
	src/base/common.h \
	src/base/diagnostic.c src/base/diagnostic.h \
	src/base/file.c src/base/file.h \
	src/base/map.c src/base/map.h \
	src/base/maths.c src/base/maths.h \
	src/base/memory.c src/base/memory.h \
	src/base/pages.c src/base/pages.h \
	src/base/pool.c src/base/pool.h \
	src/base/random.h \
	src/base/stop.c src/base/stop.h \
	src/base/suggest.c src/base/suggest.h \
	src/base/system.c src/base/system.h \
	src/base/text.c src/base/text.h \
	src/base/utf8.c src/base/utf8.h \
	src/base/vec3.h \
	src/geom/bounds.h \
	src/geom/frame.c src/geom/frame.h \
	src/geom/model.c src/geom/model.h \
	src/geom/primitive.c src/geom/primitive.h \
	src/geom/rgba.c src/geom/rgba.h \
	src/geom/visit.c src/geom/visit.h \
	src/graph/callee.c src/graph/callee.h \
	src/graph/comments.c src/graph/comments.h \
	src/graph/depend.c src/graph/depend.h \
	src/graph/document.c src/graph/document.h \
	src/graph/edit.c src/graph/edit.h \
	src/graph/edit_pins.c src/graph/edit_pins.h \
	src/graph/edit_procs.c src/graph/edit_procs.h \
	src/graph/edit_rows.c src/graph/edit_rows.h \
	src/graph/fold.c src/graph/fold.h \
	src/graph/format.c src/graph/format.h \
	src/graph/load.c src/graph/load.h \
	src/graph/lower.c src/graph/lower.h \
	src/graph/node.c src/graph/node.h \
	src/graph/nudge.c src/graph/nudge.h \
	src/graph/overload.c src/graph/overload.h \
	src/graph/parse_expression.c \
	src/graph/parse_literal.c \
	src/graph/parser.c src/graph/parser.h \
	src/graph/program.c src/graph/program.h \
	src/graph/query.c src/graph/query.h \
	src/graph/root.c src/graph/root.h \
	src/graph/token.c src/graph/token.h \
	src/graph/typing.c src/graph/typing.h \
	src/graph/walk.c src/graph/walk.h \
	src/io/stl.c src/io/stl.h \
	src/ops/arithmetic.c \
	src/ops/block.c src/ops/block.h \
	src/ops/comparison.c \
	src/ops/compounds.c \
	src/ops/convert.c src/ops/convert.h \
	src/ops/frames.c \
	src/ops/lists.c \
	src/ops/maths.c \
	src/ops/models.c \
	src/ops/op.c src/ops/op.h \
	src/ops/print.c src/ops/print.h \
	src/ops/table.c src/ops/table.h \
	src/ops/type.c src/ops/type.h \
	src/ops/value.h \
	src/synth/closure.c src/synth/closure.h \
	src/synth/compile.c src/synth/compile.h \
	src/synth/emit.c src/synth/emit.h \
	src/synth/failure.c src/synth/failure.h \
	src/synth/fork.c src/synth/fork.h \
	src/synth/interpret.c src/synth/interpret.h \
	src/synth/layout.c src/synth/layout.h \
	src/synth/machine.c src/synth/machine.h \
	src/synth/plan.c src/synth/plan.h \
	src/synth/probe.c src/synth/probe.h \
	src/synth/probe_hooks.h \
	src/synth/profile.c src/synth/profile.h \
	src/synth/region.c src/synth/region.h \
	src/synth/resume.c src/synth/resume.h \
	src/synth/survey.c src/synth/survey.h \
	src/synth/synth.c src/synth/synth.h \
	src/synth/tape.h
