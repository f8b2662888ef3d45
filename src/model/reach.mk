libengine_a_SOURCES += \
	src/model/reach.c \
	src/model/reach.h
