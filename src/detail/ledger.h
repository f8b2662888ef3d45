/* Costs by procedure and by row. They go by name, since blocks outlast the text that built them. */
#ifndef CORBEL_DETAIL_LEDGER_H
#define CORBEL_DETAIL_LEDGER_H

#include "src/vm/analysis.h"

enum account_kind { ACCOUNT_OF_PROCEDURE, ACCOUNT_OF_ROW, ACCOUNT_KINDS };

/* What some rows cost themselves, without the procedures that they call. */
struct account {
    struct hash key;
    const char *procedure;
    const char *row; /* NULL for a whole procedure */
    const char *path;
    uint32_t line;
    struct cost cost;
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

/* With a NULL row, of the procedure. */
struct hash account_key(const struct proc *proc, const char *row);

void ledger_add_analysis(struct ledger *ledger, const struct analysis *analysis);
void ledger_add_account(struct ledger *ledger, const struct account *account);

/* NULL if there is none. */
const struct account *ledger_find(const struct ledger *ledger, struct hash key);

enum measure { MEASURE_TRIANGLES, MEASURE_OPERATORS, MEASURE_SECONDS, MEASURE_BYTES };

double cost_measured(const struct cost *cost, enum measure measure);

/* Puts the costliest first. */
void ledger_sort(struct ledger *ledger, enum measure measure);

/* The first accounts of a kind, as a table and as a JSON list. */
void ledger_print(const struct ledger *ledger, enum account_kind kind, size_t most,
                  struct text *out);
void ledger_print_json(const struct ledger *ledger, enum account_kind kind, struct text *out);

/* The columns that those tables share with the tree. */
void add_cost_titles(struct text *out);
void add_cost(struct text *out, const struct cost *cost);

void ledger_free(struct ledger *ledger);

#endif
