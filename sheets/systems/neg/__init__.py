"""The Neg target-number rule set."""
