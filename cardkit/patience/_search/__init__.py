"""The compiled search, which reads any description as data. It needs the extra ``fast``."""
