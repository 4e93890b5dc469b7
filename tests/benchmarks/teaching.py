"""How fast First change and the lessons answer: python tests/benchmarks/teaching.py [WORD]

The columns are those of browser.py. WORD keeps only the rows whose name holds it.
"""

import sys

import numpy as np
from browser import choice, chromium, controls, running_app, slider


def lesson(name, act):
    return {f"Learn: {name}": (f"/learn?lesson={name}", act)}


LONGEST = "/first-change?rows=100000"
CONTROLS = {
    "First change: case, N = 100,000": (LONGEST, choice("first-change-case", "a tie", "hr first")),
    "First change: N": ("/first-change", slider("first-change-rows", 0.1, 0.5, 0.9)),
    "First change: streams to fit": (
        f"{LONGEST}&part=fit",
        slider("first-change-streams", *np.linspace(0.05, 0.95, 8)),
    ),
    "First change: race size": (f"{LONGEST}&part=race", slider("first-change-size", 0.15, 0.85)),
    "First change: break it": (f"{LONGEST}&part=break", slider("first-change-every", 0.5, 0.15)),
    **lesson("monomials", slider("learn-monomials-degree", 0.5, 0.9)),
    **lesson("order", slider("learn-order-rows", 0.5, 0.9)),
    **lesson("increments", slider("learn-increments-fourth", 0.1, 0.9)),
    **lesson("paths", choice("learn-paths-join", "Spline", "Rectilinear")),
    **lesson("levels", choice("levels-terms", "S(1)", "S(1,2)")),
    **lesson("speed", slider("learn-speed-slower", 0.5, 0.9)),
    **lesson("lead-lag", choice("learn-lead-lag-variant", "Two pasts", "Basic")),
    **lesson("augmentations", slider("learn-augmentations-amount", 0.33, 0.66)),
    **lesson("algebra", slider("learn-algebra-cut", 0.2, 0.8)),
    **lesson("regression", slider("learn-regression-depth", 0.6, 0.9)),
    **lesson("kernels", slider("learn-kernels-streams", 0.25, 0.9)),
    **lesson("depth", slider("learn-depth-depth", 0.6, 0.9)),
}

if __name__ == "__main__":
    word = "".join(sys.argv[1:])
    with chromium() as browser, running_app() as app:
        controls(browser, app.url, {name: case for name, case in CONTROLS.items() if word in name})
