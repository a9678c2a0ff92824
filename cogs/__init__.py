"""One file for each variant. docs/architecture.md shows how to add one."""
