"""The Chinese word segmenters of the two papers. They need no pretrained encoder."""
