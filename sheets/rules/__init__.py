"""Pure functions from records to sheets."""
