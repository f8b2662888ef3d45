/* The Open Dynamics Engine, which is loaded only when something is simulated. */
#ifndef CORBEL_SCENE_ODE_H
#define CORBEL_SCENE_ODE_H

#include "src/base/diagnostic.h"

#ifdef ODE_LIBRARY

#include <ode/ode.h>

/* clang-format off */
#define ODE_FUNCTIONS(X) \
    X(dBodyCreate) X(dBodyGetPosition) X(dBodyGetQuaternion) X(dBodySetAngularVel) \
    X(dBodySetKinematic) X(dBodySetLinearVel) X(dBodySetMass) X(dBodySetPosition) \
    X(dBodySetQuaternion) X(dCheckConfiguration) X(dCloseODE) X(dCollide) X(dCreateBox) \
    X(dCreateCylinder) X(dCreateSphere) X(dGeomGetData) X(dGeomSetBody) X(dGeomSetData) \
    X(dInitODE) X(dJointAttach) X(dJointCreateContact) X(dJointGroupCreate) \
    X(dJointGroupDestroy) X(dJointGroupEmpty) X(dMassSetBoxTotal) X(dMassSetCylinderTotal) \
    X(dMassSetSphereTotal) X(dRandSetSeed) X(dSetMessageHandler) X(dSpaceCollide) \
    X(dSpaceDestroy) X(dSweepAndPruneSpaceCreate) X(dWorldCreate) X(dWorldDestroy) \
    X(dWorldQuickStep) X(dWorldSetContactMaxCorrectingVel) X(dWorldSetContactSurfaceLayer) \
    X(dWorldSetGravity) X(dWorldSetMaxAngularSpeed) X(dWorldSetQuickStepNumIterations)
/* clang-format on */

#define ODE_POINTER(name) __typeof__(name) *(name);

struct ode {
    ODE_FUNCTIONS(ODE_POINTER)
};

/* False after an error that says what to do. */
bool ode_load(struct ode *ode, struct diagnostics *diagnostics);

#endif

#endif
