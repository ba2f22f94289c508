"""Cars and tanks, and what all ground units share."""
