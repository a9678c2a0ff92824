"""Across the Bridge, a Discord bot."""

__version__ = "0.4.0"
