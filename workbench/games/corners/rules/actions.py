"""The actions that take a second decision. Where a card lends one, `rule` is that card's."""

from workbench.kit import *

from .state import FACINGS, Contender, Rule, Space
from .words import corner_name, coverage, report, target_name


def unless_empty(square: Space, rule: Rule) -> Refusal:
    if square.has_target:
        return refuse(rule, f"A Target lies on {square}.")
    if square.has_corner:
        return refuse(rule, f"A Corner of {square.owner} is on {square}.")
    return ALLOWED


def unless_corner(square: Space, rule: Rule) -> Refusal:
    return ALLOWED if square.has_corner else refuse(rule, f"No Corner stands on {square}.")


def unless_own(me: Contender, square: Space, rule: Rule) -> Refusal:
    if square.has_corner and square.owner != me:
        return refuse(rule, f"That Corner belongs to {square.owner}, not to you.")
    return unless_corner(square, rule)


async def pick_facing(me: Contender, square: Space) -> Compass:
    return await me.choose(
        FACINGS, f"Which way will the Corner on {square} face?",
        name="facing", about=square, same_move=True, unless=lambda _, way: cannot_face(square, way),
        label=lambda way: f"Face {way}", detail=lambda way: coverage(square, way),
        click=lambda way: square.step(way) or square,
    )  # fmt: skip


def cannot_face(square: Space, facing: Compass) -> Refusal:
    unchanged = facing == square.facing and square.has_corner
    return refuse(Rule.ROTATE, "It faces that way already.") if unchanged else ALLOWED


async def rotate_corner(me: Contender, corner: Space, rule: Rule) -> None:
    facing = await pick_facing(me, corner)
    corner.put_corner(corner.owner, facing, corner.upgraded)
    say(rule, report(corner, f"turns {facing}"))


def one_move_from(corner: Space) -> list[Space]:
    return corner.neighbours


def cannot_move_to(corner: Space, square: Space, rule: Rule) -> Refusal:
    """A card moves a Corner any distance."""
    if rule == Rule.MOVE and square not in one_move_from(corner):
        return refuse(rule, "It moves one square along a row or column, never diagonally.")
    return unless_empty(square, rule)


async def move_corner(me: Contender, corner: Space, rule: Rule) -> None:
    where = "an empty square beside it" if rule == Rule.MOVE else "any empty square"
    square = await me.choose(
        me.state.board, f"Move the Corner to {where}.", name="square", about=corner, same_move=True,
        unless=lambda _, square: cannot_move_to(corner, square, rule),
        label="To {}", detail=lambda square: coverage(square, corner.facing),
    )  # fmt: skip
    square.put_corner(corner.owner, corner.facing, corner.upgraded)
    corner.lift_corner()
    say(rule, report(square, f"arrives from {corner}"))


def cannot_swap_with(me: Contender, one: Space, other: Space, rule: Rule) -> Refusal:
    if other == one:
        return refuse(rule, "Choose a second Corner.")
    return unless_corner(other, rule) if rule == Rule.SWAP_ANY else unless_own(me, other, rule)


async def swap_corners(me: Contender, one: Space, rule: Rule) -> None:
    """Owner and strength travel with each Corner. The facing stays with the square."""
    which = "other Corner" if rule == Rule.SWAP_ANY else "of your other Corners"
    other = await me.choose(
        me.state.board, f"Swap it with which {which}?", name="square", about=one, same_move=True,
        unless=lambda me, other: cannot_swap_with(me, one, other, rule),
        label="With {}", detail=lambda other: f"{other.ip} IP",
    )  # fmt: skip
    say(rule, f"{corner_name(one)} changes places with {corner_name(other)}.")
    owner, upgraded = one.owner, one.upgraded
    one.put_corner(other.owner, one.facing, other.upgraded)
    other.put_corner(owner, other.facing, upgraded)


def cannot_swap_target_with(one: Space, other: Space) -> Refusal:
    if not other.has_target:
        return refuse(Rule.SWAP_TARGETS, f"No Target lies on {other}.")
    return refuse(Rule.SWAP_TARGETS, "Choose a second Target.") if other == one else ALLOWED


async def swap_targets(me: Contender, one: Space) -> None:
    """Neither turns over, and the next player may swap them straight back."""
    other = await me.choose(
        me.state.board, "Swap it with which other Target?", name="square", about=one,
        same_move=True, unless=lambda _, other: cannot_swap_target_with(one, other),
        label="With {}", detail=target_name,
    )  # fmt: skip
    say(
        Rule.SWAP_TARGETS,
        f"The {target_name(one)} on {one} changes places with the {target_name(other)} on {other}.",
    )
    one.target_row, other.target_row = other.target_row, one.target_row
