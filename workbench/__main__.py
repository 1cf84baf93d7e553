"""`python -m workbench` is the `workbench` command."""

from .cli import main

if __name__ == "__main__":
    main()
