"""The subcommands of `bridge-bot`. Each module has a `main` that takes the arguments."""
