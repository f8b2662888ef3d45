libengine_a_SOURCES += \
	src/syntax/comments.c \
	src/syntax/comments.h \
	src/syntax/document.c \
	src/syntax/document.h \
	src/syntax/format.c \
	src/syntax/format.h \
	src/syntax/parse_expression.c \
	src/syntax/parse_literal.c \
	src/syntax/parser.c \
	src/syntax/parser.h \
	src/syntax/token.c \
	src/syntax/token.h \
	src/syntax/tree.h
