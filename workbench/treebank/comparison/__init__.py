"""Two annotations of one text: lining them up, scoring their agreement, and merging them."""
