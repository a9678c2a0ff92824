"""Printing a figure."""


def report(measure: str, figure: str, target: str = "", met: bool = False) -> None:
    verdict = target and f"{'met' if met else 'MISSED'}: {target}"
    print(f"  {measure:<46} {figure:<24} {verdict}", flush=True)
