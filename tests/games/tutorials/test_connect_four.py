"""Connect Four against its published counts."""

import pytest

import workbench as wb
from workbench.compiler import Code, Program
from workbench.compiler.values import memory, paused
from workbench.compiler.values.inference import struct_of
from workbench.compiler.values.kinds import Ref
from workbench.compiler.values.scalars import INT
from workbench.games.connect_four.bots import LineMaker
from workbench.games.connect_four.rules import COLUMNS, Rules, State
from workbench.kit import copy_into, legal_choices, play, scratch_pile
from workbench.kit.flow.playing import InOrder

SEQUENCES = [7, 49, 343, 2_401, 16_807, 117_649, 823_536, 5_673_234]


def sequences(state: State, rules: Rules, length: int) -> int:
    if length == 0:
        return 1
    if state.over:
        return 0
    choices, after, found = scratch_pile(COLUMNS), State(), 0
    legal_choices(state, rules, choices)
    for choice in choices:
        copy_into(after, state)
        play(after, rules, choice)
        found += sequences(after, rules, length - 1)
    return found


def test_move_sequences_of_length_1_to_8_with_won_games_not_extended():
    match = wb.Match(wb.rules("connect-four"))
    program = Program(game=match.rules.game, bot=LineMaker)
    program.found(InOrder)
    program.entry(sequences, [Ref(struct_of(State)), Ref(struct_of(Rules)), INT])
    code = Code(program.text(), program.context_words, program.sites)
    laid = [memory.pack(struct_of(type(x)), x) for x in (match.state, match.rules.values)]
    paused.put_frames(match.state, *laid)
    assert [code.call("sequences", *laid, length) for length in range(1, 9)] == SEQUENCES
    assert sequences(match.state, match.rules.values, 4) == SEQUENCES[3]


def test_in_random_play_the_first_player_wins_55_6_percent():
    result = wb.simulate(wb.rules("connect-four"), 1_000_000, "random", seed=1).to_dict()
    assert result["win_rate"][0] == pytest.approx(0.556, abs=0.002)
