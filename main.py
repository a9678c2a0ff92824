"""For hosts that can only run `python FILE`. It is the same as `python -m bot`."""

import sys

from bot.cli import main

if __name__ == "__main__":
    sys.exit(main())
