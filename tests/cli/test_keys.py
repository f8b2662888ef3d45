"""Values that differ only in signs and last bits never share a cached model."""
import math
import random

from harness import Case


def spelt(vector):
    return "(" + ", ".join(f"{x:.60f}".rstrip("0") + "0" for x in vector) + ")"


def near_twins(rng):
    """Places that differ from one another in the signs and in a few bits of their parts."""
    base = [rng.choice([1, 2, 4, 8]) for _ in range(3)]
    yield from ((2, 1, 0), (-2, -1.000000476837158203125, 0))
    for signs in range(8):
        yield tuple(math.copysign(x * (1 + rng.choice([0, 2.0 ** -rng.randint(18, 52)])), -(signs >> i & 1) + 0.5) + 0.0
                    for i, x in enumerate([base[0] + 10, base[1] + 10, base[2] + 10]))


class Keys(Case):
    def corners(self, path, *words):
        return {tuple(round(x, 3) for x in corner) for triangle in self.triangles(path, *words) for corner in triangle}

    def test_objects_keep_their_own_places(self):
        for seed in range(4):
            places = ", ".join(map(spelt, near_twins(random.Random(seed))))
            plain = self.corners(self.procedure(f"[cube(frame(at: v)) for v in [{places}]]", "[Model]"))
            scene = self.procedure(f"[object(cube(frame(at: v))) for v in [{places}]]", "[Object]")
            self.assertEqual(self.corners(scene), plain)
            self.assertEqual(len(plain), 80)

    def test_blocks_keep_their_own_places(self):
        places = ", ".join(map(spelt, near_twins(random.Random(0))))
        path = self.procedure(f"[detail(frame((40, 40, 40), (-20, -20, -20)), 9, empty(), cube(frame(at: v)))"
                              f" for v in [{places}]]", "[Model]")
        self.assertEqual(self.corners(path, "--region", "-99,-99,-99,99,99,99"), self.corners(path))
        self.assertEqual(len(self.corners(path)), 80)
