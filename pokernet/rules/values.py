"""A way to declare the values that are made for every move."""

from msgspec import Struct


class Value(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """
    An immutable record, which is several times quicker to make and to store than a dataclass.

    The garbage collector ignores these, so one must hold nothing that could refer back to it.
    """
