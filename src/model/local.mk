libengine_a_SOURCES += \
	src/model/bitmap.c \
	src/model/bitmap.h \
	src/model/compare.c \
	src/model/compare.h \
	src/model/decal.c \
	src/model/decal.h \
	src/model/extent.c \
	src/model/extent.h \
	src/model/frame.c \
	src/model/frame.h \
	src/model/look.h \
	src/model/model.c \
	src/model/model.h \
	src/model/part.h \
	src/model/precision.c \
	src/model/precision.h \
	src/model/primitive.c \
	src/model/primitive.h \
	src/model/reach.c \
	src/model/reach.h \
	src/model/rgba.c \
	src/model/rgba.h \
	src/model/tour.c \
	src/model/tour.h \
	src/model/visit.c \
	src/model/visit.h
