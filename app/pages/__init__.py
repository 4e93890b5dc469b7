"""One package for each page, with a `render()`. Pages never import each other."""
