"""The error for a package that is not installed."""


def missing(package: str | None, *extras: str) -> ModuleNotFoundError:
    """Say which of cardkit's extras to install."""
    ways = [f"""'{extra}' (in its folder: pip install ".[{extra}]")""" for extra in extras]
    advice = f"install cardkit's extra {', or '.join(ways)}"
    return ModuleNotFoundError(f"cardkit.envs needs {package}: {advice}", name=package)
