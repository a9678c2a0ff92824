"""One change at a time: lock, decide, commit. Tables to rows and back."""
