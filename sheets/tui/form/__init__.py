"""A form that is drawn from a schema and edited like a spreadsheet."""
