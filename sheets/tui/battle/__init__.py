"""Running a battle."""
