"""What a released state or view needs in order to gain a field."""

from typing import Any

import attrs

UNOBSERVED = {"observed": False}  # trained agents expect the observations that were released


class HasAddedFields:
    """A base for an attrs class whose old pickles lack some fields, which then get their defaults.

    Give an added field a plain default and ``kw_only=True``, so that subclasses still work. In a
    view, give it ``eq=False`` and `UNOBSERVED` too, so that views that were alike still are.
    """

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        # attrs writes a __setstate__ for each class that it makes, including users' subclasses.
        super().__init_subclass__()
        if attrs.has(cls) and (restore := vars(cls).get("__setstate__")):
            added = [field for field in attrs.fields(cls) if field.kw_only]

            def restore_with_defaults(self: object, state: Any) -> None:
                for field in added:
                    object.__setattr__(self, field.name, field.default)
                restore(self, state)

            cls.__setstate__ = restore_with_defaults  # type: ignore[attr-defined]
