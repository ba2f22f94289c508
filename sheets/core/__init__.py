"""Values, dice, schemas and sheet blocks. Nothing here knows a game."""
