from itertools import product

import pytest
from rich.cells import cell_len

from parlour import cardart, cards
from parlour.canvas import Canvas, Look
from parlour.drawing.palette import palette
from parlour.store.profile import THEMES
from parlour_satori import rules
from parlour_satori.tileart import art

LOOKS = [Look(), Look(colour=False), Look(ascii=True), Look(four_colour=True)]


def face(card, size, look, **options):
    canvas = Canvas(size[0] + 2, size[1], look)
    cardart.face(canvas, 1, 0, card, size, **options)
    return canvas


def assert_exact(canvas):
    for line in canvas.lines():
        assert cell_len(line) == len(line) == canvas.width
        assert not {"\ufe0e", "\ufe0f"} & set(line)


@pytest.mark.parametrize("look", LOOKS)
def test_every_card_and_tile_is_exact_and_distinct_without_its_colour(look):
    for size in cardart.SIZES:
        drawn = [face(card, size, look) for card in cards.deck(1)]
        drawn += [face("TD", size, look, mark=m) for m in ("picked", "target", "hint", "marked")]
        drawn.append(face("TD", size, look, cursor=True))
        for canvas in drawn:
            assert_exact(canvas)
        assert len({tuple(canvas.lines()) for canvas in drawn}) == 57
    for rows in range(2, 7):
        drawn = [art(tile, rows, "tile", look) for tile in set(rules.TILES)]
        for canvas in drawn:
            assert_exact(canvas)
        shapes = {
            (*c.lines(), *(p != "tile" for _, _, row in c.grid.rows for p in row)) for c in drawn
        }
        assert len(shapes) == 56


@pytest.mark.parametrize("rows", range(2, 7))
def test_paths_reach_the_edge_where_the_next_tile_takes_them_up(rows):
    def pixels(tile):
        return [
            [
                (ink if char == half else paper) == "red"
                for char, ink, paper in zip(*row, strict=True)
            ]
            for row in art(tile, rows, "tile", Look()).grid.rows
            for half in "▀▄"
        ]

    cross = pixels("r╬")
    across, down = [row[0] for row in cross], cross[0]
    assert any(across) and any(down)
    for shape, arms in rules.SHAPES.items():
        dots, none = pixels(f"r{shape}"), [False] * len(down)
        assert dots[0] == (down if arms & rules.NORTH else none)
        assert dots[-1] == (down if arms & rules.SOUTH else none)
        assert [row[0] for row in dots] == (across if arms & rules.WEST else none)
        assert [row[-1] for row in dots] == (across if arms & rules.EAST else none)


def test_a_four_colour_deck_goes_back_to_two_under_the_colour_rule():
    def inks(by_colour):
        look = Look(four_colour=True)
        return [face(f"7{s}", (5, 3), look, by_colour=by_colour).grid.rows[0][1][1] for s in "SCHD"]

    spade, club, heart, diamond = inks(True)
    assert (len(set(inks(False))), spade == club != heart == diamond) == (4, True)


@pytest.mark.parametrize(("theme", "system"), list(product(THEMES, ["standard", "256", None])))
def test_colours_that_mean_something_differ(theme, system):
    colours = palette(theme, system)
    for names in (
        "red yellow green blue violet tile",
        "spade heart diamond club card",
        "card picked target hint marked felt",
    ):
        assert len({colours[name] for name in names.split()}) == len(names.split())


def test_text_on_a_canvas_stays_text():
    canvas = Canvas(12, 1)
    canvas.text(-1, 0, "李[b]\x1b[2J李李")
    assert canvas.lines() == [" [b]?[2J李李"]


@pytest.mark.parametrize("size", cardart.SIZES[1:])
@pytest.mark.parametrize("fan", [2, 3])
def test_a_covered_card_shows_its_index_and_no_part_of_a_large_rank(size, fan):
    canvas = Canvas(20, 20)
    for depth, card in enumerate(("TS", "8H", "QC")):
        cardart.face(canvas, 1, depth * fan, card, size, overlaps=depth > 0)
    covered = "".join(canvas.lines()[: 2 * fan])
    assert covered.replace("▔", " ").split() == ["10♠", "8♥"]
    papers = {paper for row in canvas.grid.rows[: 2 * fan] for paper in row[2][1 : 1 + size[0]]}
    assert papers == {"card"}
