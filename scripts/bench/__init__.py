"""The benchmark. Each measure prints its figures beside its target."""
