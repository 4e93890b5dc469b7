"""What the terms of one path mean: their playback, geometry, comparison and recovery."""
