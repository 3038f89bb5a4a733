"""`python -m groundo` is the `groundo` command."""

from groundo.cli import main

if __name__ == "__main__":
    main()
