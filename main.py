"""Runs Parse Workbench from a checkout: `python main.py [FILE]`."""

from workbench.cli.main import main

if __name__ == "__main__":
    main()
