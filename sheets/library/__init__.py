"""The folder of records, and what goes in and out of it."""
