"""Species, classes, feats, conditions and items: those under templates/compendium/, and a GM's own."""
