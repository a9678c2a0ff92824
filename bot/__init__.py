"""Across the Bridge, a Discord bot."""
