"""Printing a measured figure beside its target. A miss is reported, and never an error."""


def report(name, value, unit, *, at_most=None, at_least=None):
    figure = f"{value:,.0f}" if value >= 1000 else f"{value:.3g}"
    verdict = ""
    if at_most is not None:
        verdict = f"target at most {at_most:,g}: {'met' if value <= at_most else 'MISSED'}"
    if at_least is not None:
        verdict = f"target at least {at_least:,g}: {'met' if value >= at_least else 'MISSED'}"
    print(f"{name:<62}{figure:>10} {unit:<8}{verdict}".rstrip(), flush=True)
