"""The Heresies Without Number rule set."""
