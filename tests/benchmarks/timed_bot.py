"""Times a bot's moves."""

import time


class Timed:
    """A bot that notes the CPU time of each move that is not forced. Use it with one worker."""

    def __init__(self, bot):
        self.bot, self.times = bot, []

    def __call__(self, turn):
        start = time.process_time()
        move = self.bot(turn)
        if len(turn.moves) > 1:
            self.times.append(time.process_time() - start)
        return move
