"""What is on the table in a battle, whichever rule set each unit plays by."""
