"""One file for each variant. docs/variants.md shows how to add one."""
