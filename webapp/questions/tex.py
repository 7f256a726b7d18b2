"""LaTeX as bayesdrill understands it: whatever math-core can turn into MathML."""

import re
from functools import lru_cache

from math_core import LatexToMathML

_CONVERTER = LatexToMathML(fancy_error=False)
_ESCAPES = str.maketrans(
    {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}", "\n": " "}
    | {special: "\\" + special for special in "#$%&_{}"}
)


@lru_cache(maxsize=2048)
def word(name: str) -> str:
    """Any name, as upright text inside a formula."""
    # math-core swallows an ordinary space that follows an escaped symbol.
    name = re.sub("(?<=[#$%&_{}]) ", "\xa0", name)
    return rf"\text{{{name.translate(_ESCAPES)}}}"


def mathml(tex: str, *, display: bool = False) -> str:
    """Raises math_core.LatexError for what it cannot read."""
    return _CONVERTER.convert_with_local_state(tex, displaystyle=display)
