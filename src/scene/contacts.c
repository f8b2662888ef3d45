#include "src/scene/contacts.h"

#ifdef ODE_LIBRARY

enum { MOST_CONTACTS = 8 };

double contacts_mass_ratio(const struct contacts *contacts)
{
    return contacts->heavy ? contacts->heavy->settings.mass / contacts->light->settings.mass : 1;
}

static void compare_masses(struct contacts *contacts, const struct rigid *heavy,
                           const struct rigid *light)
{
    if (heavy->settings.is_active && light->settings.is_active &&
        heavy->settings.mass / light->settings.mass > contacts_mass_ratio(contacts)) {
        contacts->heavy = heavy;
        contacts->light = light;
    }
}

/* The surface of a body that grows pushes and drags what it touches. */
static void add_swelling(dContact *contact, const struct rigid *a, const struct rigid *b)
{
    const struct vec3 point = vec3_from_ode(contact->geom.pos);
    const struct vec3 normal = vec3_from_ode(contact->geom.normal);
    const struct vec3 motion = vec3_subtract(rigid_swelling(b, point), rigid_swelling(a, point));
    const double push = vec3_dot(motion, normal);
    const struct vec3 drag = vec3_step(motion, normal, -push);
    contact->surface.mode |= dContactMotionN;
    contact->surface.motionN = (dReal)push;
    if (vec3_length(drag) < 1e-9)
        return;
    contact->surface.mode |= dContactMotion1 | dContactFDir1;
    contact->surface.motion1 = (dReal)vec3_length(drag);
    for (int i = 0; i < 3; i++)
        contact->fdir1[i] = (dReal)vec3_unit(drag).at[i];
}

/* Friction is the geometric mean of the two, and the bouncier one decides the bounce. */
static void touch(void *context, dGeomID first, dGeomID second)
{
    struct contacts *contacts = context;
    const struct ode *ode = contacts->ode;
    const struct rigid *a = ode->dGeomGetData(first);
    const struct rigid *b = ode->dGeomGetData(second);
    dContactGeom points[MOST_CONTACTS];
    const int count = rigids_interact(a, b)
                          ? ode->dCollide(first, second, MOST_CONTACTS, points, sizeof *points)
                          : 0;
    if (count == 0)
        return;
    compare_masses(contacts, a, b);
    compare_masses(contacts, b, a);

    /* A slight overlap is left, so that resting bodies stay in touch. The rest is undone at a speed
     * that throws the smaller body by no more than an eighth of its length. */
    const double length = fmin(form_length(&a->form), form_length(&b->form));
    const double thickness = form_thickness(&a->form) + form_thickness(&b->form);
    const double slack = fmin(2e-4, fmin(length, 10 * thickness) / 200);
    const double parting_speed = fmin(1, sqrt(GRAVITY * length) / 2);
    const double deepest = parting_speed * contacts->seconds / CORRECTED_SHARE;
    for (int i = 0; i < count; i++) {
        dContact contact = {
            .surface = {.mode = dContactApprox1 | dContactBounce,
                        .mu = (dReal)sqrt(a->settings.friction * b->settings.friction),
                        .bounce = (dReal)fmax(a->settings.bounce, b->settings.bounce),
                        .bounce_vel = (dReal)(parting_speed / 5)},
            .geom = points[i],
        };
        contact.geom.depth = (dReal)CLAMP(points[i].depth - slack, 0, deepest);
        add_swelling(&contact, a, b);
        ode->dJointAttach(ode->dJointCreateContact(contacts->world, contacts->joints, &contact),
                          a->body, b->body);
    }
}

void contacts_find(struct contacts *contacts, dSpaceID space, double seconds)
{
    contacts->seconds = seconds;
    contacts->ode->dJointGroupEmpty(contacts->joints);
    contacts->ode->dSpaceCollide(space, contacts, touch);
}

#endif
