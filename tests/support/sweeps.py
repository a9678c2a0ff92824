"""A test that goes through many cases runs only a few of them without `--long`."""

import pytest


def quick_for(cases, *few):
    return [pytest.param(case, marks=() if case in few else pytest.mark.long) for case in cases]
