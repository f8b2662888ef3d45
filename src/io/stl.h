/* The layout of a binary STL file: a title, a count, and a record for each triangle. */
#ifndef CORBEL_IO_STL_H
#define CORBEL_IO_STL_H

enum { STL_TITLE_BYTES = 80, STL_HEADER_BYTES = 84, STL_RECORD_BYTES = 50 };

#endif
