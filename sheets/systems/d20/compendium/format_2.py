"""Format 2 took a feature to be spendable if its unit ended in "a day". This says so in the field for it."""

from sheets.core.paths import Record


def with_daily_features(entry: Record) -> Record:
    """For a species or a class."""
    features = [
        each | {"comes_back": "daily"} if each["unit"].endswith("a day") else each for each in entry["features"]
    ]
    return entry | {"features": features}
