"""What the lessons and the class need, apart from the core."""
