"""The stages that turn text into trees, the models that they run, and what joins them."""
