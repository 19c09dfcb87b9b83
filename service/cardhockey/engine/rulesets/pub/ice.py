"""Skippy's job, and what comes of neglecting it or of doing it for Skippy."""

from cardhockey.engine.refusals import Invalid, WrongMoment
from cardhockey.engine.rulesets.pub.board import PubBoard
from cardhockey.engine.rulesets.pub.events import (
    DrinksOrdered,
    IceCleaned,
    IceLeftDirty,
    IceTouched,
)
from cardhockey.engine.rulesets.pub.moves import CleanIce
from cardhockey.engine.rulesets.pub.refusals import AlreadyTouched, CardNotOnIce
from cardhockey.engine.seats import Seat
from cardhockey.engine.state import Events


def clean(board: PubBoard, move: CleanIce) -> Events:
    if not board.litter:
        raise WrongMoment("The ice is already clean.")
    if move.cards is None:
        return (IceCleaned(move.seat, board.litter),)
    if not move.cards:
        raise Invalid("cards", "name at least one card, or leave the field out to sweep them all")
    for card in move.cards:
        if card not in board.litter:
            raise CardNotOnIce(f"{card} cannot be swept. Choose from {' '.join(board.litter)}.")
    return (IceCleaned(move.seat, tuple(card for card in board.litter if card in move.cards)),)


def touch(board: PubBoard, seat: Seat) -> Events:
    if not board.ice:
        raise WrongMoment("There are no cards on the ice.")
    if board.touched_ice[seat]:
        raise AlreadyTouched(f"Seat {seat} has touched the ice already. Leave it to Skippy.")
    return IceTouched(seat), DrinksOrdered("touched_ice", (seat,), board.skippy, drinks=1)


def inspect(board: PubBoard) -> Events:
    """What the dealer finds on the ice before dealing."""
    if not board.litter:
        return ()
    return (
        IceLeftDirty(board.skippy, board.litter),
        DrinksOrdered("dirty_ice", (board.skippy,), board.skippy, drinks=1),
    )
