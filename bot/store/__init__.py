"""One change at a time: lock, decide, commit. Every query is written once, for both drivers."""
