libengine_a_SOURCES += \
	src/solid/boolean.h
