"""How any rule set is declared and run: kinds, effects, units and actions. It knows no game."""
