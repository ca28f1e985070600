"""``python -m cardkit``."""

from cardkit._command import main

if __name__ == "__main__":
    main()
