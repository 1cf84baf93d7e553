"""The shapes that a scene can draw for any game."""

import math

import pytest

from workbench.draw import EMPTY, GREY, PLAYER_COLORS, Board, Scene, centred, toward


def test_an_area_is_surrounded_by_one_closed_line_just_inside_it():
    scene = Scene(Board.grid(3, 3))
    scene.surround([0, 1, 3], "#000000", 1, inset=0.1)
    ends = [(round(x, 6), round(y, 6)) for stroke in scene.strokes for x, y in stroke.points]
    assert all(ends.count(end) == 2 for end in ends)
    assert {(0.6, 0.6), (2.4, 0.6), (2.4, 1.4), (1.4, 1.4), (1.4, 2.4), (0.6, 2.4)} <= set(ends)
    assert sum(math.dist(*stroke.points) for stroke in scene.strokes) == pytest.approx(4 * 1.8)


def test_an_arrow_has_its_head_at_the_tip():
    scene = Scene(Board([]))
    scene.arrow((0, 0), (2, 0), "#000000")
    shaft, head = scene.strokes
    tip, left, right = head.points
    assert (shaft.points[0], tip) == ((0, 0), (2, 0))
    assert left[0] == right[0] < shaft.points[1][0] < 2
    assert left[1] == -right[1] != 0


def test_a_track_is_numbered_from_0_in_rows():
    scene = Scene(Board([]))
    scene.track(7)
    assert [text.text for text in scene.texts] == list("0123456")
    assert [text.at for text in scene.texts][4:] == [(4, 0), (0, 1), (1, 1)]


def written(scene):
    return {text.at: text.text for text in scene.texts}


def test_a_note_on_a_track_stands_under_its_number():
    scene = Scene(Board([]))
    scene.track(3, {2: "Finish"})
    assert written(scene)[2, 0.32] == "Finish"


def test_a_bearing_runs_clockwise_from_up_or_from_the_way_to_another_point():
    assert toward((1, 1), 2) == pytest.approx((1, -1))
    assert toward((1, 1), 2, 90) == pytest.approx((3, 1))
    assert toward((0, 0), 5, facing=(6, 8)) == pytest.approx((3, 4))
    assert toward((0, 0), 1, 90, facing=(6, 0)) == pytest.approx((0, 1))


def test_a_heatmap_deepens_with_the_value_and_leads_the_legend():
    scene = Scene(Board.grid(1, 4), legend=[(GREY, "Wall")])
    scene.heatmap({0: 0, 1: 1, 2: 4}, "Huts, up to {}")
    assert scene.fills[0] == EMPTY and scene.fills[1] < scene.fills[2] and 3 not in scene.fills
    assert scene.legend == [(scene.fills[2], "Huts, up to 4"), (GREY, "Wall")]
    assert list(written(scene).values()) == ["0", "1", "4"]


def test_a_heatmap_takes_its_scale_its_curve_and_its_labels():
    def painted(value, **keywords):
        (scene := Scene(Board.grid(1, 1))).heatmap({0: value}, "Up to {}", **keywords)
        return scene

    assert painted(2, full=4, curve=2).fills == painted(1, full=4).fills
    assert painted(9, full=4).fills == painted(4, full=4).fills
    rounded = painted(1 / 3, label="{:.1f}")
    assert (rounded.texts[0].text, rounded.legend[0][1]) == ("0.3", "Up to 0.3")
    assert not painted(1, label="").texts


@pytest.mark.parametrize("values", [{}, {0: 0}, {0: -2}])
def test_a_heatmap_of_nothing_is_empty(values):
    scene = Scene(Board.grid(1, 1))
    scene.heatmap(values, "Huts", curve=0.5)
    scene.leader_map({0: values}, "Huts")
    assert set(scene.fills.values()) <= {EMPTY}


@pytest.mark.parametrize("board", [Board.grid(2, 2), Board.hexes([2, 2], 2)])
def test_a_heatmap_writes_no_number_on_a_piece(board):
    scene = Scene(board)
    scene.piece(scene.at(3), 0)
    scene.token(scene.at(1), "star", GREY, level=1)
    scene.token(scene.at(2, 0.3, 0.3), "star", GREY, size=0.2)
    scene.heatmap({1: 1, 2: 2, 3: 3}, "Huts")
    assert list(written(scene).values()) == ["1", "2"] and 3 in scene.fills


def test_a_leader_map_has_the_colour_and_sign_of_whoever_has_most():
    scene = Scene(Board.grid(1, 4))
    scene.leader_map({0: {0: 3, 1: 1, 2: 2}, 1: {1: 2, 2: 2, 3: 0}}, "Up to {}")
    assert [fill[:7] for fill in scene.fills.values()] == [*PLAYER_COLORS[:2], GREY]
    assert list(written(scene).values()) == ["●3", "■2", "=2"]
    assert (scene.legend[0][1], scene.legend[-1][1]) == ("Up to 3", "= Tied")


def test_shaded_cells_are_explained_in_the_legend():
    scene = Scene(Board.grid(1, 3))
    scene.shade([0, 2], GREY, "Rock")
    assert (scene.fills, scene.legend) == ({0: GREY, 2: GREY}, [(GREY, "Rock")])


@pytest.mark.parametrize("players", range(1, 8))
def test_clustered_pieces_stand_apart_within_their_room(players):
    scene = Scene(Board([]))
    scene.pieces((0, 0), {**dict.fromkeys(range(players), 2), 7: 0}, room=2)
    assert list(written(scene).values()) == ["2"] * players
    assert all(math.hypot(*point) < 1.1 for stroke in scene.strokes for point in stroke.points)


def test_circles_and_stripes_end_on_their_rim():
    scene = Scene(Board([]))
    scene.circle((0, 0), 1, share=0.25)
    scene.hatch((0, 0), 2, GREY)
    arc, *stripes = scene.strokes
    assert [*arc.points[0], *arc.points[-1]] == pytest.approx([0, -1, 1, 0])
    assert all(math.hypot(*end) == pytest.approx(1) for x in scene.strokes for end in x.points)
    assert all(x.points[0][1] == pytest.approx(x.points[1][1]) for x in stripes)


def test_centred_art_draws_in_the_middle_of_a_part():
    scene = Scene(Board.grid(1, 1))
    centred(Scene.token, "star", GREY, "1", rim="#123456", text_size=0.5)(scene)
    assert written(scene) == {(1, 1): "1"}
    assert (scene.strokes[0].color, scene.texts[0].size) == ("#123456", 0.5)
