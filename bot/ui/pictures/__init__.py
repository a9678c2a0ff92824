"""The table as a picture, pasted together from cached sprites that share one palette."""
