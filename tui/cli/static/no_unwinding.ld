/* Nothing throws or cancels a thread, and a stripped program is not debugged. So the tables for
 * unwinding the stack, which are a fourteenth of the file, are left out. */
SECTIONS { /DISCARD/ : { *.a:*(.eh_frame .gcc_except_table*) } } INSERT AFTER .text;
