"""Spreadsheets. A file gives grids, tables are found in those, and the tables' rows become records."""
