from tests.random_play.promises.promise import Promise


class RefusalsChangeNothing(Promise):
    """A refusal changes nothing, and nothing crashes."""

    number = 8

    def faults(self, game, step):
        if step.crash:
            yield f"It crashed.\n{step.crash}"
        for message, before, after in step.refusals:
            self.has_compared = True
            if written := {key for _, key in dict(before.stamps.items() ^ after.stamps.items())}:
                yield f'It was refused with "{message}", and yet it wrote to {", ".join(sorted(written))}.'
