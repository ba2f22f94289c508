"""Attack rolls against AC, for characters and for the guns of vehicles."""
