"""The only code that talks to Discord about a game: replies, redraws, reminders, and when."""
