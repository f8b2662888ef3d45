#include "tui/editor/situation.h"

#include "src/edit/edit_rows.h"
#include "src/edit/nudge.h"

static bool is_literal(const struct expr *expr)
{
    return expr && (nudge_applies(expr) || expr->kind == EXPR_COLOUR);
}

const struct line *situation_literal(const struct workspace *workspace)
{
    const struct line *line = workspace_line(workspace);
    if (line && line->expr && !line->left_out && query_is_wire(line->expr)) {
        const size_t source =
            outline_at(&workspace->outline, line->expr->node->operands[0]->at.begin);
        line =
            source < workspace->outline.lines.count ? workspace->outline.lines.items[source] : NULL;
    }
    return line && (is_literal(line->expr) || line_choices(line)) ? line : NULL;
}

static bool is_keyable(struct type type)
{
    return type_is(type, TYPE_INT) || type_is(type, TYPE_FLOAT) || type_is(type, TYPE_VECTOR) ||
           type_is(type, TYPE_COLOUR);
}

uint32_t situation_of_line(const struct line *line)
{
    const struct expr *expr = line->left_out ? NULL : line->expr;
    const bool is_item = line->above && !line->left_out && edit_is_list(line->above->expr) &&
                         (!line->pin || line->pin->repeats);
    uint32_t situation = (uint32_t)AT_FAULT << line->kind;
    situation |= line->row ? IN_ROW : 0;
    situation |= line->fold_key ? HAS_PINS : 0;
    situation |=
        line->expr && line->kind != LINE_OUTPUT && is_keyable(line_type(line)) ? ON_KEYABLE : 0;
    situation |= is_item ? AT_ITEM | IN_LIST : 0;
    situation |= expr && edit_is_list(expr) ? IN_LIST : 0;
    situation |= expr && expr->kind == EXPR_NAME ? ON_WIRE : 0;
    situation |= expr && expr->call && expr->call->proc ? ON_CALL : 0;
    return situation;
}

static uint32_t situation_of_preview(const struct preview *preview)
{
    const struct inspection *inspection = &preview->inspection;
    uint32_t situation = preview->has_crosshair ? IS_AIMING : 0;
    situation |= preview->flies ? IS_FLYING : 0;
    situation |= preview->findings.failures > 0 ? HAS_FAILED_BLOCKS : 0;
    situation |= inspection->heat ? SHOWS_HEAT : 0;
    situation |= inspection->shows_one_tier || inspection->shows_octree ? SHOWS_TIER : 0;
    return situation | (inspection->has_node ? HAS_NODE : 0);
}

uint32_t situation_of(const struct workspace *workspace, const struct preview *preview,
                      const struct playhead *playhead)
{
    const struct value_build *values = workspace_values(workspace);
    uint32_t situation =
        ALWAYS | (workspace_line(workspace) ? situation_of_line(workspace_line(workspace)) : 0);
    situation |= workspace->outline.proc ? IN_PROC : 0;
    situation |= situation_literal(workspace) ? ON_LITERAL : 0;
    situation |= values && values->calls > 1 ? MANY_CALLS : 0;
    situation |= workspace_fault(workspace, 0) ? HAS_FAULTS : 0;
    situation |= playhead->is_playing || (workspace->builds->good &&
                                          workspace->builds->good->build.still->is_animated)
                     ? IS_ANIMATED
                     : 0;
    situation |= workspace->is_writable ? IS_WRITABLE : 0;
    situation |= workspace_snapshot(workspace) ? IS_SCENE : 0;
    situation |= loop_line_of(&workspace->outline, workspace_line(workspace)) ? IN_LOOP : 0;
    situation |= workspace_curve(workspace) ? ON_CURVE : 0;
    situation |= workspace->trail.count > 0 ? HAS_TRAIL : 0;
    situation |=
        clock_seconds() >= build_queue_busy_since(workspace->builds) + BUSY_SECONDS ? IS_BUSY : 0;
    return situation | situation_of_preview(preview);
}
