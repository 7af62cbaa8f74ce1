"""Trees as pictures and LaTeX, for papers and slides."""
