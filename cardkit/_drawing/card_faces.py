"""Moved to ``_primitives``."""

from cardkit._primitives.card_faces import markup_text

__all__ = ["markup_text"]
