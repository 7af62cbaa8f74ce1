"""Two annotations on one diagram, and choosing between them."""
