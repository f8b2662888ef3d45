/* The Open Dynamics Engine, which is loaded only when something is simulated. */
#ifndef CORBEL_SCENE_ODE_H
#define CORBEL_SCENE_ODE_H

#include "src/base/diagnostic.h"
#include "src/maths/vec3.h"

#ifdef ODE_LIBRARY

#include <ode/ode.h>

/* clang-format off */
#define ODE_FUNCTIONS(X) \
    X(dBodyCreate) X(dBodyDisable) X(dBodyEnable) X(dBodyGetAngularVel) X(dBodyGetLinearVel) \
    X(dBodyGetPosition) X(dBodyGetQuaternion) X(dBodySetAngularVel) \
    X(dBodySetFiniteRotationMode) X(dBodySetKinematic) X(dBodySetLinearVel) X(dBodySetMass) \
    X(dBodySetPosition) X(dBodySetQuaternion) X(dCheckConfiguration) X(dCloseODE) X(dCollide) \
    X(dCreateBox) X(dCreateCylinder) X(dCreateSphere) X(dGeomBoxSetLengths) \
    X(dGeomCylinderSetParams) X(dGeomDisable) X(dGeomEnable) X(dGeomGetAABB) X(dGeomGetData) \
    X(dGeomSetBody) X(dGeomSetData) X(dGeomSphereSetRadius) X(dInitODE) X(dJointAttach) \
    X(dJointCreateContact) X(dJointGroupCreate) X(dJointGroupDestroy) X(dJointGroupEmpty) \
    X(dMassSetBoxTotal) X(dMassSetCylinderTotal) X(dMassSetSphereTotal) X(dRandSetSeed) \
    X(dSetMessageHandler) X(dSpaceCollide) X(dSpaceDestroy) X(dSweepAndPruneSpaceCreate) \
    X(dWorldCreate) X(dWorldDestroy) X(dWorldQuickStep) X(dWorldSetCFM) X(dWorldSetERP) \
    X(dWorldSetGravity) X(dWorldSetQuickStepNumIterations)
/* clang-format on */

#define ODE_POINTER(name) __typeof__(name) *(name);

struct ode {
    ODE_FUNCTIONS(ODE_POINTER)
};

static inline struct vec3 vec3_from_ode(const dReal *v)
{
    return vec3(v[0], v[1], v[2]);
}

/* False after an error that says what to do. */
bool ode_load(struct ode *ode, struct diagnostics *diagnostics);

#endif

#endif
