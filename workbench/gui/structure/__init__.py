"""Commands on whole sentences: splitting, joining, inserting, deleting, the clipboard and comments."""
