"""Model folders, and the stages that turn text into trees."""
