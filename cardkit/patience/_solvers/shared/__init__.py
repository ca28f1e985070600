"""The parts that the compiled searches share. They need Numba, but importing compiles nothing."""
