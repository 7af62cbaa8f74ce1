"""`python -m workbench`, by which the window starts a child that retrains."""

from workbench.cli.main import main

main()
