"""How fast the Fit page answers in Chromium: python tests/benchmarks/fit_page.py [WORD]"""

import sys

import numpy as np
from browser import choice, chromium, controls, running_app, slider

PENALTY = slider("fit-penalty-ridge", *np.linspace(0.1, 0.9, 9))
DEPTH = slider("fit-depth", 0.29, 0.43, 0.02, 0.14)
CONTROLS = {
    "Fit: penalty": ("/fit", PENALTY),
    "Fit: depth": ("/fit", DEPTH),
    "Fit: tab": ("/fit", choice("fit-tab", "Terms", "Curves", "Streams", "Score")),
    "Fit: penalty, in Terms": ("/fit?tab=terms", PENALTY),
    "Fit: penalty, in Streams": ("/fit?tab=streams", PENALTY),
    "Fit: penalty, on 10,992 digits": ("/fit?data=digits", PENALTY),
}

if __name__ == "__main__":
    word = "".join(sys.argv[1:])
    with chromium() as browser, running_app() as app:
        controls(browser, app.url, {name: case for name, case in CONTROLS.items() if word in name})
