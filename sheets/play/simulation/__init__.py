"""Fights two sides many times, with the rules code of a battle."""
