"""What every promise has. One is made for each game, so it may remember the earlier steps."""


class Promise:
    number: int
    has_compared = False
    """A check sets this when the step gave it something to compare, so that one which never bites is noticed."""

    def __init_subclass__(cls):
        cls.Broken = type(f"BrokenPromise{cls.number}", (AssertionError,), {})

    def faults(self, game, step):
        """Yields a message for each way in which the step broke the promise."""
        raise NotImplementedError
