"""All that an editor decides, with nothing drawn."""
