"""The table in a browser: a thin front end over the editing layer, the actions and the blocks."""
