"""What players see: pure functions from what is public to text, components and pictures."""
