"""What a creature is, and what keeps harm off it."""
