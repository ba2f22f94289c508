"""Earlier versions, deleted records and battle logs."""
