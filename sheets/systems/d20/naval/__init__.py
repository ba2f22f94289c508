"""Ships and submarines."""
