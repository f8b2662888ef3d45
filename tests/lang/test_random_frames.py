"""Frame operators keep the volume, whatever the frame's place, turn and size."""
import math
import random

from harness import Case


def cuts(rng):
    """Lists of pieces that fill the frame f exactly."""
    axis, amount = rng.choice(["X", "Y", "Z", "-X", "-Y", "-Z"]), rng.choice([f"{rng.uniform(-1, 9)}", f"{rng.uniform(0, 120)}%"])
    about, width = rng.uniform(0.2, 4), rng.uniform(0, 0.2)
    return [f"[split(f, {axis}, {amount}).part, split(f, {axis}, {amount}).rest]",
            f"divide(f, {axis}, [{width}, 1fr, {rng.uniform(0, 40)}%, {about}fr])",
            f"repeat(f, {axis}, {about})",
            f"cells(f, {rng.randint(1, 4)}, {rng.randint(1, 4)}, {rng.randint(1, 4)})",
            "[" + ", ".join(f"shrink(f, {axis}, {amount}).{name}" for name in ("middle", "first", "last")) + "]",
            "[piece for kind in [" + ", ".join(f"spaced(f, {axis}, {about}, {width}).{name}" for name in ("items", "spacers", "caps"))
            + "] for piece in kind]",
            f"[reorient(f, {axis}, {rng.randint(-5, 5)})]"]


def moves(rng):
    axis = rng.choice(["X", "Y", "Z", "-X", "-Y", "-Z"])
    return [f"[turn(f, {axis}, {rng.uniform(-400, 400)}, {vector(rng, 0, 1)})]", f"[offset(f, 30%, {rng.random()}, -2)]",
            f"[align(f, frame(), {vector(rng, 0, 1)})]", "[radial(f, 5)[3]]"]


def vector(rng, low, high):
    return tuple(rng.uniform(low, high) for _ in range(3))


def volume_of(frame):
    (a, b, c), size = frame["axes"], frame["size"]
    return math.prod(size) * sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for i in range(3))


def middle_of(frame):
    return [frame["origin"][i] + sum(axis[i] * side / 2 for axis, side in zip(frame["axes"], frame["size"])) for i in range(3)]


class RandomFrames(Case):
    def test_volume_and_centre_of_mass(self):
        for seed in range(60):
            rng = random.Random(seed)
            row = f"f = turn(turn(frame({vector(rng, 1, 8)}, {vector(rng, -99, 99)}), X, {rng.uniform(0, 360)}), Z, {rng.uniform(0, 360)})"
            filling = cuts(rng)
            expressions = filling + moves(rng)
            (whole,), *results = self.value(f"[[f], {', '.join(expressions)}]", rows=row)
            for expression, pieces in zip(expressions, results, strict=True):
                with self.subTest(row=row, expression=expression):
                    self.assertAlmostEqual(sum(map(volume_of, pieces)), volume_of(whole), 8)
                    for i in range(3 if expression in filling else 0):
                        moment = sum(volume_of(piece) * middle_of(piece)[i] for piece in pieces)
                        self.assertAlmostEqual(moment / volume_of(whole), middle_of(whole)[i], 8)
