"""What each lesson shows, as figures; exercises and their marking."""
