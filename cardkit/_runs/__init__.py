"""The driver of every long run: chunks, threads, processes, progress and interrupts."""
