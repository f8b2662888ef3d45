libengine_a_SOURCES += \
	src/maths/affine.c \
	src/maths/affine.h \
	src/maths/angles.c \
	src/maths/angles.h \
	src/maths/blend.c \
	src/maths/blend.h \
	src/maths/bounds.h \
	src/maths/constraint.c \
	src/maths/constraint.h \
	src/maths/curve.c \
	src/maths/curve.h \
	src/maths/euler.c \
	src/maths/euler.h \
	src/maths/maths.c \
	src/maths/maths.h \
	src/maths/noise.c \
	src/maths/noise.h \
	src/maths/point_group.c \
	src/maths/point_group.h \
	src/maths/quaternion.c \
	src/maths/quaternion.h \
	src/maths/vec3.h \
	src/maths/vec3f.h
