"""What makes a picture a figure, and the flaws of a mesh in one."""
import json

from harness import Case

FLAT = ("--quality", "draft", "--background", "transparent", "--view", "front")
TETRAHEDRON = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
FACES = ["1 3 2", "1 2 4", "2 3 4", "1 4 3"]


def places(picture, test):
    return [(x, y) for y, row in enumerate(picture) for x, pixel in enumerate(row) if test(pixel)]


def extent(spots):
    xs, ys = zip(*spots)
    return min(xs), min(ys), max(xs) + 1, max(ys) + 1


def is_ink(pixel):
    return pixel[3] > 240 and max(pixel[:3]) < 60


class Figures(Case):
    def figure(self, *words):
        """Of a box 4 by 2, at 20 pixels to a metre."""
        return self.picture(self.procedure("paint(cube(frame((4, 1, 2))), #ffff80)"), *FLAT, "--view-width", 20, *words, size="400x300")

    def test_a_view_has_the_width_that_is_stated(self):
        self.assertEqual(extent(places(self.figure(), lambda pixel: pixel[3])), (160, 130, 240, 170))

    def test_the_scale_bar_is_as_long_as_a_round_length(self):
        picture = self.figure("--scale-bar")
        self.assertEqual(max(sum(map(is_ink, row)) for row in picture), 5 * 20)

    def test_a_label_stands_at_its_point(self):
        self.write("Name;X;Y\nroof;1,5;0\n", "labels.csv")
        pictures = [self.figure(*words) for words in (("--label", "1.5,0,2=roof"), ("--label", "1.5,0=roof"), ("--labels", "labels.csv"))]
        self.assertEqual(pictures[1:], pictures[:1] * 2)
        left, top, right, bottom = extent(places(pictures[0], is_ink))
        self.assertAlmostEqual((left + right) / 2, 230, delta=2)
        self.assertAlmostEqual(bottom, 131, delta=1)
        self.assertGreater(min(right - left, bottom - top), 15)
        self.assertEqual(self.figure("--label", "100,0,0=far"), self.figure())

    def test_labels_keep_clear_of_each_other(self):
        one, two = (len(places(self.figure(*["--label", "0,0,3=HHHH"] * count), is_ink)) for count in (1, 2))
        self.assertGreater(two, 1.7 * one)

    def test_a_legend_has_its_colours(self):
        picture = self.figure("--legend", "Title", "--legend", "#ff00ff=a", "--legend", "#ff0000,#0000ff=0..9")
        self.assertGreater(len(places(picture, lambda pixel: pixel[:3] == (255, 0, 255))), 50)
        red, blue = (extent(places(picture, lambda pixel: pixel[channel] > 240 and sum(pixel[:3]) < 270)) for channel in (0, 2))
        self.assertLess(red[2], blue[0])
        for bad in "#f0f=a", "#ff0000,#0000ff=hot":
            self.refused("render", "case.corbel", "--legend", bad, saying="LOW..HIGH", status=2)

    def test_axes_point_as_the_view_does(self):
        picture = self.figure("--axes")
        x, z = (extent(places(picture, lambda pixel: pixel[3] > 200 and pixel[:3] == colour)) for colour in ((208, 48, 48), (32, 96, 208)))
        self.assertGreater(x[2], z[2] + 15)
        self.assertLess(z[1], x[1] - 15)

    def test_the_grid_has_the_spacing_that_is_stated(self):
        def lines(spacing):
            row = self.picture(self.procedure("cube(frame((16, 1, 1)))"), "--view", "top", "--view-width", 10, "--background", "#ffffff",
                               "--sun", "0,90", "--grid", spacing, size="400x300")[60]
            return sum(a[0] >= 250 > b[0] for a, b in zip(row, row[1:]))
        self.assertAlmostEqual(lines(0.5), 20, delta=1)
        self.assertAlmostEqual(lines(2), 5, delta=1)

    def test_a_crop_is_tight_and_the_camera_says_where(self):
        picture = self.figure("--crop", "--camera-json", "camera.json")
        camera = json.loads((self.folder / "camera.json").read_text())
        self.assertEqual(camera["crop"], [156, 126, 88, 48])
        self.assertEqual(extent(places(picture, lambda pixel: pixel[3])), (4, 4, 84, 44))
        self.assertAlmostEqual(camera["width"], 20)
        self.refused("render", "case.corbel", "--crop", "--turntable", 4, "-o", "a.png", saying="not for a sheet", status=2)

    def test_the_camera_draws_the_same_picture_again(self):
        first = self.picture(self.procedure("cube(frame((4, 1, 2)))"), "--camera-json", "camera.json")
        camera = json.loads((self.folder / "camera.json").read_text())
        self.assertEqual(self.picture("case.corbel", *(f"--{key}={','.join(map(str, camera[key]))}" for key in ("eye", "target"))), first)


class Flaws(Case):
    def shown(self, faces):
        """Whether there is red, and blue, from each of two sides."""
        path = self.write(TETRAHEDRON + "".join(f"f {face}\n" for face in faces), "a.obj")
        pictures = [self.picture(path, "--flaws", "--quality", "draft", "--background", "#ffffff", "--view", view) for view in ("front", "left")]
        return [(bool(places(picture, lambda p: p[0] > p[2] + 100)), bool(places(picture, lambda p: p[2] > p[0] + 60))) for picture in pictures]

    def test_open_edges_and_flipped_faces_show(self):
        self.assertEqual(self.shown(FACES), [(False, False)] * 2)
        self.assertEqual(self.shown(FACES[1:]), [(True, False)] * 2)
        self.assertEqual(self.shown([FACES[0], FACES[1][::-1], *FACES[2:]]), [(False, True), (False, False)])
        self.assertEqual(self.shown([face[::-1] for face in FACES]), [(False, True)] * 2)

    def test_a_cavity_is_no_flaw(self):
        path = self.procedure("difference(cube(frame((2, 2, 2))), cube(frame(at: (0, 0, 0.5))))")
        view = ("--cutaway", "-Y", "--quality", "draft")
        self.assertEqual(self.picture(path, *view, "--flaws"), self.picture(path, *view))
