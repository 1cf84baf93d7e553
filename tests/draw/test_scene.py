"""The shapes that a scene can draw for any game."""

import math

import pytest

from workbench.draw import Board, Scene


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
