"""Finding a command: the palette and the shortcut sheet."""
