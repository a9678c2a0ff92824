"""Parties: one game after another for a set time, with breaks between them, and a final."""
