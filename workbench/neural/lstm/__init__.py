"""The networks of chapter 4 of the thesis, which need no pretrained encoder."""
