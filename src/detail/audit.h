/* What the models of a picture cost, by procedure and by row. Each block is run once more for this,
 * and keeps its shares for as long as it is cached. */
#ifndef CORBEL_DETAIL_AUDIT_H
#define CORBEL_DETAIL_AUDIT_H

#include "src/detail/ledger.h"
#include "src/detail/selection.h"

/* A zeroed one is ready. It serves one cache, and lasts as long. */
struct audit {
    struct ledger ledger; /* of the last selection */
    struct arena root_arena;
    const struct shares *root; /* or NULL */

    /* For one selection, after which addresses may come again. */
    struct arena scratch;
    struct hash_map known; /* accounts by node or procedure, and the procedures of makers */
    ARRAY(struct share) gathered;
    struct inquest *inquests;
};

/* What the root cost, for all selections from now on. */
void audit_set_root(struct audit *audit, const struct analysis *analysis);

/* Fills in the ledger. Runs that failed are left out. */
void audit_selection(struct audit *audit, const struct selection *selection);

/* The account that a primitive of the last selection belongs to, or NULL. */
const struct account *audit_account_of(struct audit *audit, const struct sighting *sighting,
                                       uint32_t maker, enum account_kind kind);

void audit_free(struct audit *audit);

#endif
