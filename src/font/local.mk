libengine_a_SOURCES += \
	src/font/font.h \
	src/font/font_file.c \
	src/font/font_file.h \
	src/font/stroke_font.c \
	src/font/stroke_font.h \
	src/font/strokes.c \
	src/font/strokes.h \
	src/font/typeset.c \
	src/font/typeset.h
