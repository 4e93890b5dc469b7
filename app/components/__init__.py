"""Views drawn in the browser. Each is a Python function here and an ES module beside it."""
