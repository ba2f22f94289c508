"""The rule sets. All knowledge of the games is here."""
