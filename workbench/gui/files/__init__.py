"""Opening and saving in the window, and what keeps work from being lost."""
