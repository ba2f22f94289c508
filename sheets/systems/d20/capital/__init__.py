"""Capital ships."""
