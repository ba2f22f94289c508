"""Abilities in play: spells, class features, potions, grenades and a monster's breath, all of one shape."""
