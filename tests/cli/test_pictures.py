"""What `render` writes, in each form."""
import base64
import re

from harness import EXAMPLES, MENGER, TABLE, Case, read_png

FRONT = ["--view", "front", "--orthographic"]


def decode_sixel(data):
    width, height = map(int, re.match(r'\033P[\d;]*q"1;1;(\d+);(\d+)', data).groups())
    rows, palette, x, top, colour = [[None] * width for _ in range(height)], {}, 0, 0, None
    body = data[data.index("#"):-2]
    for number, rgb, count, sign in re.findall(r"#(\d+)(?:;2;(\d+;\d+;\d+))?|(?:!(\d+))?([?-~$-])", body):
        if rgb:
            palette[number] = [int(percent) * 2.55 for percent in rgb.split(";")]
        elif number:
            colour = palette[number]
        elif sign in "$-":
            x, top = 0, top + 6 * (sign == "-")
        else:
            for x in range(x + 1, x + 1 + int(count or 1)):
                for bit in range(6):
                    if ord(sign) - 63 >> bit & 1:
                        rows[top + bit][x - 1] = colour
    return rows


class Pictures(Case):
    def picture(self, path, *words, size="160x120"):
        return read_png(self.corbel("render", path, "--size", size, "-o", "-", *words).stdout)

    def scene(self, model):
        return self.write(f"proc main() -> (model: Model) {{\n model = {model}\n}}\n")

    def test_every_view_frames_the_whole_model(self):
        for view in ("corner", "front", "back", "left", "right", "top", "bottom", "200,-30"):
            for projection in ([], ["--orthographic"]):
                rows = self.picture(TABLE, "--view", view, *projection, "--quality=draft", "--background=transparent")
                xs, ys = zip(*((x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel[3]))
                self.assertTrue(0 < min(xs) and max(xs) < 159 and 0 < min(ys) and max(ys) < 119, view)
                self.assertTrue(max(xs) - min(xs) > 110 or max(ys) - min(ys) > 82, view)

    def test_good_is_antialiased_and_draft_is_not(self):
        for quality, alphas in (("draft", {0, 255}), ("good", {0, 64, 128, 191, 255})):
            rows = self.picture(TABLE, "--quality", quality, "--background=transparent")
            self.assertEqual({pixel[3] for row in rows for pixel in row}, alphas)

    def test_a_post_casts_a_shadow(self):
        path = self.scene("[cube(frame((8, 8, 0.1))), cube(frame((1, 1, 2)))]")
        row = [pixel[1] for pixel in self.picture(path, "--view=top", "--orthographic", "--sun=-90,45", size="200x200")[100]]
        self.assertLess(row[140], row[30] - 35)

    def test_a_floor_darkens_at_the_foot_of_a_wall_in_sun_and_in_shadow(self):
        path = self.scene("[cube(frame((8, 8, 0.1))), cube(frame((1, 1, 2)))]")
        for sun in "0,60", "180,20":
            rows = self.picture(path, "--eye=0,-6,6", "--target=0,0,0", "--sun", sun, size="200x200")
            self.assertLess(rows[115][100][1], rows[150][100][1] - 10, sun)

    def test_nested_translucent_solids_blend_in_order_everywhere(self):
        path = self.scene("[paint(sphere(frame((2, 2, 2), (0, 0, -1))), #0000ff80), paint(sphere(frame((1.9, 1.9, 1.9), (0, 0, -0.95)), 17), #ff000080)]")
        for quality in ("draft", "good"):
            rows = self.picture(path, "--eye=3,-4,3", "--target=0,0,0", "--fov=30", "--background=#000000", "--ground=none", "--quality", quality)
            self.assertEqual({blue > red for row in rows[40:80] for red, _, blue, _ in row[60:100]}, {True})

    def test_crossing_translucent_solids_change_places(self):
        path = self.scene("[paint(cube(turn(frame((4, 0.1, 1)), Z, 30)), #ff000080), paint(cube(turn(frame((4, 0.1, 1)), Z, -30)), #0000ff80)]")
        for quality in ("draft", "good"):
            row = self.picture(path, *FRONT, "--background=#000000", "--quality", quality)[60]
            self.assertEqual([row[x][0] > row[x][2] for x in (40, 120)], [True, False])

    def test_translucent_colours_blend_back_to_front(self):
        path = self.scene("[paint(cube(frame((1, 0.1, 1), (0, y, 0))), c) for y, i in [-1, 1, 0]"
                          " let c = [#ff000080, #0000ff, #00ff0080][i]]")
        for quality in ("draft", "good"):
            red, green, blue, _ = self.picture(path, *FRONT, "--quality", quality)[60][80]
            self.assertTrue(red > green > 60 and red > blue > 60, (red, green, blue))

    def test_cylinders_are_round_and_prisms_are_not(self):
        def largest_step(sides):
            row = self.picture(self.scene(f"cylinder(frame(), {sides})"), *FRONT, "--background=transparent")[40]
            greens = [pixel[1] for pixel in row if pixel[3] == 255][8:-8]
            return max(abs(a - b) for a, b in zip(greens, greens[1:]))
        self.assertLess(largest_step(12), 5)
        self.assertGreater(largest_step(6), 12)

    def test_background_and_grid(self):
        plain, grid = (self.picture(TABLE, "--background", "#203040", "--ground", ground) for ground in ("none", "grid"))
        self.assertEqual({pixel for row in plain[-4:] for pixel in row}, {(32, 48, 64, 255)})
        self.assertGreater(len({pixel for row in grid[-4:] for pixel in row}), 5)

    def test_an_empty_model_is_a_warning(self):
        self.assertIn("empty", self.corbel("render", self.scene("empty()"), "-o", "out.png").err)

    def test_the_same_bytes_at_any_thread_count(self):
        path = EXAMPLES / "apartments.corbel"
        self.assertEqual(len({self.corbel("render", path, "--size=400x300", "-j", j, "-o", "-").stdout for j in (1, 2, 7)}), 1)

    def test_ascii_has_edges_and_shades(self):
        text = self.corbel("render", MENGER, "-Dlevel=1", "--cells", "80x24").stdout.decode()
        self.assertRegex(text, r"\A([ -~]{0,80}\n){24}\Z")
        self.assertLessEqual(set("|/-_"), set(text))
        self.assertLessEqual(set("#:."), set(text))

    def test_ascii_leaves_out_fine_texture_but_not_a_crease(self):
        tiles = "[paint(cube(c), if chance(i, 0.25) then #ffffff else %s) for c, i in cells(frame((1, 1, 1), (%d, 0, 0)), 100, 1, 100)]"
        path = self.procedure(f"[{tiles % ('#101010', 0)}, {tiles % ('#707070', 1)}]")
        lines = self.corbel("render", path, "--view=front", "--orthographic", "--cells=80x24").stdout.decode().splitlines()
        plain = [line for line in lines if re.fullmatch(r" *\|#+\|?[:.]+\|", line)]
        self.assertGreater(len(plain), len([line for line in lines if line]) / 2, "\n".join(lines))

    def test_blocks_in_each_depth(self):
        for depth, colour in (("24bit", r"[34]8;2;\d+;\d+;\d+"), ("256", r"[34]8;5;\d+"), ("16", r"([349]|10)[0-7]")):
            text = self.corbel("render", TABLE, "--display=blocks", "--colours", depth, "--cells=40x12", env={"LC_ALL": "C"}).stdout.decode()
            self.assertRegex(text, colour)
            bare = re.sub(rf"\033\[(({colour}|39|49|7|27);?)*m", "", text)
            self.assertRegex(bare, r"\A([ \u2580-\u259f]{0,40}\n){12}\Z")

    def test_sixel_is_near_the_png(self):
        want = self.picture(TABLE, size="161x100")
        got = decode_sixel(self.corbel("render", TABLE, "--size=161x100", "--display=sixel").stdout.decode())
        errors = [(a - b) ** 2 for rows in zip(want, got) for pixels in zip(*rows) for a, b in zip(*pixels)]
        self.assertEqual(len(errors), 161 * 100 * 3)
        self.assertLess(sum(errors) / len(errors), 4)

    def test_kitty_carries_the_png(self):
        data = self.corbel("render", TABLE, "--size=160x120", "--display=kitty").stdout.decode()
        chunks = re.findall(r"\033_G[^;]*m=([01]);([^\033]{1,4096})\033\\", data)
        self.assertEqual([more for more, _ in chunks], ["1"] * (len(chunks) - 1) + ["0"])
        self.assertEqual(read_png(base64.b64decode("".join(chunk for _, chunk in chunks))), self.picture(TABLE))
