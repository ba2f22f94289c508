"""The battle itself, at which units of every rule set meet."""
