"""The wording that the shipped games share."""


def counted(number: int, thing: str) -> str:
    """Write a number of things, such as ``1 point`` or ``13 points``."""
    return f"{number} {thing}{'' if number == 1 else 's'}"
