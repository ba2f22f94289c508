"""Spreadsheets. A file gives grids, matching makes tables of them, and their rows become records."""
