/* The subcommands. The options' words are their files or names, in a number that they take. */
#ifndef CORBEL_TUI_CLI_COMMANDS_H
#define CORBEL_TUI_CLI_COMMANDS_H

#include "tui/cli/job.h"

enum status run_bake(struct job *job);
enum status run_bench(struct job *job);
enum status run_check(struct job *job);
enum status run_describe(struct job *job);
enum status run_doctor(struct job *job);
enum status run_edit(struct job *job);
enum status run_eval(struct job *job);
enum status run_examples(struct job *job);
enum status run_export(struct job *job);
enum status run_fmt(struct job *job);
enum status run_import(struct job *job);
enum status run_new(struct job *job);
enum status run_ops(struct job *job);
enum status run_render(struct job *job);
enum status run_stats(struct job *job);

#endif
