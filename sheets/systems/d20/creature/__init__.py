"""What characters and NPCs share in play."""
