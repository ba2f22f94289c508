"""The main d20 rule set."""
