/* Costs by procedure and by row. They go by name, since blocks outlast the text that built them. */
#ifndef CORBEL_DETAIL_LEDGER_H
#define CORBEL_DETAIL_LEDGER_H

#include "src/vm/analysis.h"

enum account_kind { ACCOUNT_OF_PROCEDURE, ACCOUNT_OF_ROW, ACCOUNT_KINDS };

/* What some rows cost themselves, without the procedures that they call. */
struct account {
    const char *procedure;
    const char *row; /* NULL for a whole procedure */
    const char *path;
    uint32_t line;
    uint32_t offset; /* for which that was found */
    struct cost cost;
    size_t share; /* for an audit, while it adds up one run */
};

typedef ARRAY(struct account *) accounts;

/* A zeroed one is empty. It has copies of the names. */
struct ledger {
    struct arena arena;
    accounts accounts[ACCOUNT_KINDS];
    struct hash_map by_key;
};

/* The first name of the row that has the node; "inputs" for a node of the procedure's head. */
const char *row_name_of(const struct proc *proc, const struct node *node);

/* The account of a node's row, or with NULL of the whole procedure. It is opened if need be. */
struct account *ledger_account(struct ledger *ledger, const struct proc *proc,
                               const struct node *node);

/* The procedure that an entry's own cost goes to: for a call, the callee. */
static inline const struct proc *proc_charged_for(const struct analysed *entry)
{
    return entry->callee ? entry->callee : entry->within;
}

/* A row pays for the frames of its calls, but not for what happens in them. */
static inline struct cost cost_charged_to_row(const struct analysed *entry)
{
    return entry->callee ? (struct cost){.control_bytes = entry->own.control_bytes} : entry->own;
}

void ledger_add_analysis(struct ledger *ledger, const struct analysis *analysis);

enum measure { MEASURE_TRIANGLES, MEASURE_OPERATORS, MEASURE_MILLISECONDS, MEASURE_BYTES };

double cost_measured(const struct cost *cost, enum measure measure);

/* Puts the costliest first. */
void ledger_sort(struct ledger *ledger, enum measure measure);

/* The first accounts of a kind that have cost anything, as a table and as a JSON list. */
void ledger_print(const struct ledger *ledger, enum account_kind kind, size_t most,
                  struct text *out);
void ledger_print_json(const struct ledger *ledger, enum account_kind kind, struct text *out);

/* The columns that those tables share with the tree. */
void add_cost_titles(struct text *out);
void add_cost(struct text *out, const struct cost *cost);

void ledger_free(struct ledger *ledger);

#endif
