"""The log of play: what each viewer may know of its events, and how they are worded."""
