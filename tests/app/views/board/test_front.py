"""The front line, on a map of five rows of five."""

from tests.app.views.board.sample import centre, counter, numbers, part, picture, unit

COUNTERS = ["foot", counter("foe", side="soviet", nation="soviet")]
LABELS = [f"{row}{column}" for row in "ABCDE" for column in range(1, 6)]
BARE = {"terrain": {}, "towns": {}, "rivers": [], "railways": []}


def drawn(foot=None, foe=None, sea=(), **control):
    units = [unit("foot", foot), unit("foe", foe)]
    return picture(counters=COUNTERS, map=BARE | {"sea": sea}, units=units, control=control)


def hexsides(svg, side, stretch="*"):
    """Those that a side's line runs along, each as "own hex/enemy hex"."""
    edge = part(svg, "control").find(f"*[@data-side='{side}']")
    paths = [x.get("d") for x in edge if stretch in ("*", x.get("data-stretch"))]
    starts = {complex(*numbers(piece)[:2]) for piece in "".join(paths).split("M")[1:]}
    centres = {x.get("data-hex"): centre(svg, x.get("data-hex")) for x in part(svg, "hexes")}
    return {"/".join(sorted(centres, key=lambda x: abs(centres[x] - at))[:2]) for at in starts}


def holders(svg, side):
    return {hexside.split("/")[0] for hexside in hexsides(svg, side)}


def test_the_front_runs_midway_between_two_armies_with_an_edge_for_each():
    svg = drawn("C1", "C4")
    assert {"C2/C3"} == {x for x in hexsides(svg, "axis") if x.count("C") == 2}
    assert hexsides(svg, "soviet") == {"/".join(x.split("/")[::-1]) for x in hexsides(svg, "axis")}


def test_the_front_keeps_each_owned_hex_on_its_owners_side():
    west = [x for x in LABELS if x[1] in "1234"]
    svg = drawn("C1", "C5", axis=west, soviet=[x for x in LABELS if x not in west])
    assert holders(svg, "axis") == {"A4", "B4", "C4", "D4", "E4"}


def test_a_hex_held_behind_the_lines_is_ringed():
    svg = drawn("A1", axis=[x for x in LABELS if x != "C3"], soviet=["C3"])
    assert hexsides(svg, "soviet") == {f"C3/{x}" for x in ("B3", "B4", "C2", "C4", "D3", "D4")}


def test_a_unit_holds_its_hex_whoever_owns_it():
    assert holders(drawn("A1", "C3", axis=LABELS), "soviet") == {"C3"}


def test_the_line_is_dotted_where_no_unit_is_near():
    svg = drawn("A1", axis=LABELS[:10], soviet=LABELS[10:])
    assert hexsides(svg, "axis", "manned") == {"B1/C1", "B2/C1", "B2/C2"}
    assert "B5/C5" in hexsides(svg, "axis", "open")


def test_there_is_no_front_without_an_enemy_or_across_the_sea():
    assert not hexsides(drawn("C3"), "axis")
    assert not hexsides(drawn("A3", "E3", sea=LABELS[10:15]), "axis")
