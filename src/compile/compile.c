#include "src/compile/compile.h"

#include "src/base/memory.h"
#include "src/check/fingerprint.h"
#include "src/check/makers.h"
#include "src/check/root.h"
#include "src/compile/deciding.h"
#include "src/compile/emit.h"
#include "src/compile/plan.h"

#include <stdlib.h>

struct compilation {
    struct tapes *tapes;
    const struct proc *launch;
    const struct proc *probed;
    node_list nodes;
    struct planner planner;
};

static void compile(void *context)
{
    struct compilation *compilation = context;
    struct tapes *tapes = compilation->tapes;
    struct planner *planner = &compilation->planner;
    fingerprint_program(tapes->program);
    for (size_t i = 0; i < compilation->nodes.count; i++)
        ARRAY_PUSH(&tapes->arena, &tapes->probed, compilation->nodes.items[i]);
    planner_run(planner, tapes->program, compilation->launch, compilation->probed, tapes->probed);
    if (planner->broken)
        return;
    /* A call needs its callee's inputs laid out, and procedures call each other in circles. */
    struct layout *layouts = ARENA_ARRAY(&planner->arena, struct layout, planner->variants.count);
    for (size_t i = 0; i < planner->variants.count; i++)
        layout_start(&layouts[i], tapes, planner->variants.items[i]);
    for (size_t i = 0; i < planner->variants.count; i++)
        emit_tape(&layouts[i]);
    tapes->deciding = find_deciding(&tapes->arena, planner, tapes->program);
    if (compilation->probed)
        tapes->probe = planner->variants.items[1]->tape;
    tapes->launch = planner->variants.items[0]->tape;
}

const struct node *tapes_maker(const struct tapes *tapes, uint32_t maker)
{
    return program_maker(tapes->program, maker);
}

struct tapes *tapes_compile(struct program *program, const struct proc *launch,
                            const struct proc *probed, node_list nodes)
{
    struct compilation compilation = {
        .tapes = memory_zeroed(1, sizeof(struct tapes)), .launch = launch, .probed = probed};
    compilation.nodes = nodes;
    compilation.tapes->program = program_hold(program);
    compilation.tapes->holders = 1;
    compilation.tapes->makes_scene = proc_makes_scene(launch);
    const bool finished = memory_guard(compile, &compilation);
    planner_free(&compilation.planner);
    if (compilation.tapes->launch)
        return compilation.tapes;
    tapes_free(compilation.tapes);
    if (!finished)
        memory_fail();
    return NULL;
}

struct type tapes_output_type(const struct tapes *tapes, size_t output)
{
    return tapes->launch->proc->decl->outputs.items[output].type;
}

bool tapes_read_time(const struct tapes *tapes)
{
    return tapes->reads_time;
}

bool tapes_read_objects(const struct tapes *tapes)
{
    return tapes->reads_objects;
}

bool tapes_follow_meshes(const struct tapes *tapes)
{
    return tapes->follows_meshes;
}

const struct program *tapes_program(const struct tapes *tapes)
{
    return tapes->program;
}

const struct proc *tapes_launch(const struct tapes *tapes)
{
    return tapes->launch->proc;
}

struct tapes *tapes_hold(const struct tapes *tapes)
{
    struct tapes *held = (struct tapes *)tapes;
    atomic_fetch_add(&held->holders, 1);
    return held;
}

void tapes_free(struct tapes *tapes)
{
    if (!tapes || atomic_fetch_sub(&tapes->holders, 1) > 1)
        return;
    program_free(tapes->program);
    text_free(&tapes->constants);
    arena_free(&tapes->arena);
    free(tapes);
}
