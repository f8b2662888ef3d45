libengine_a_SOURCES += \
	src/vm/analysis.c \
	src/vm/analysis.h \
	src/vm/branch.c \
	src/vm/branch.h \
	src/vm/closure.c \
	src/vm/closure.h \
	src/vm/driver.c \
	src/vm/driver.h \
	src/vm/failure.c \
	src/vm/failure.h \
	src/vm/fork.c \
	src/vm/fork.h \
	src/vm/interpret.c \
	src/vm/interpret.h \
	src/vm/machine.c \
	src/vm/machine.h \
	src/vm/probe.c \
	src/vm/probe.h \
	src/vm/probe_hooks.h \
	src/vm/profile.c \
	src/vm/profile.h \
	src/vm/resume.c \
	src/vm/resume.h \
	src/vm/synth.c \
	src/vm/synth.h
