"""Idempotency keys: a request sent again gets the first answer and changes nothing."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

from cardhockey.app.service import Caller, Service
from cardhockey.engine.refusals import Refusal
from cardhockey.refusals import KeyReused
from cardhockey.store.streams import Conflict, Receipt, find_receipt

P = ParamSpec("P")
T = TypeVar("T")
UseCase: TypeAlias = Callable[Concatenate[Service, Caller, P], T]


def resendable(
    recall: Callable[[Service, Receipt], T],
) -> Callable[[UseCase[P, T]], UseCase[P, T]]:
    """Wrap a use case that passes `caller.claim` to its append.

    `recall` makes the first answer again from the receipt which that append stored.
    """

    def decorate(use_case: UseCase[P, T]) -> UseCase[P, T]:
        @wraps(use_case)
        def run(service: Service, caller: Caller, /, *args: P.args, **kwargs: P.kwargs) -> T:
            if receipt := _receipt(service, caller):
                return recall(service, receipt)
            try:
                return use_case(service, caller, *args, **kwargs)
            except (Refusal, Conflict):
                # Its twin may have got in first, and be the very reason for the refusal.
                if receipt := _receipt(service, caller):
                    return recall(service, receipt)
                raise

        return run

    return decorate


def key_is_spent(service: Service, caller: Caller) -> bool:
    """Whether a `Conflict` is final for this caller, so that trying again is pointless."""
    return bool(caller.claim and find_receipt(service.db, caller.claim))


def _receipt(service: Service, caller: Caller) -> Receipt | None:
    if caller.claim is None:
        return None
    receipt = find_receipt(service.db, caller.claim)
    if receipt and receipt.fingerprint != caller.claim.fingerprint:
        raise KeyReused("This Idempotency-Key was used for another request. Use a new key.")
    return receipt
