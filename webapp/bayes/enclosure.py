"""Proven bounds on an irrational sympy expression, by interval arithmetic.

Every operation rounds outwards, so the true value lies between the two ends. The precision is
raised until the question at hand has the same answer at both.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import lru_cache, reduce
from math import gcd, inf
from typing import Any

import sympy
from mpmath import libmp
from sympy import Add, Expr, Mul, Pow, Rational

_PRECISIONS = (96, 384, 1536)
_TRUSTED_BITS = 64
_COMMON_DENOMINATOR = 10_000
"""Probabilities made for hand calculation come up again and again, so they are built once."""
MAX_BITS = 200_000
"""The size of the largest exact number, about 60,000 digits."""
_SLOW_BITS = 20_000
"""One operation on numbers smaller than this takes under a millisecond."""
_SIMPLIFIABLE_BITS = 1_000
_deadline: ContextVar[float] = ContextVar("deadline", default=inf)


class Incalculable(ArithmeticError):
    """A calculation has no usable result. The message completes "cannot be worked out: …"."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Stop arithmetic on huge numbers once it has used this much processor time."""
    earlier = _deadline.set(time.thread_time() + seconds)
    try:
        yield
    finally:
        _deadline.reset(earlier)


def fraction(p: int, q: int) -> Rational:
    """Rational(p, q) within the limit on size, without the cost of sympy's cache."""
    if 0 <= p <= q <= _COMMON_DENOMINATOR:
        return _common(p, q)
    bits = max(p.bit_length(), q.bit_length())
    if bits > MAX_BITS or (bits > _SLOW_BITS and time.thread_time() > _deadline.get()):
        raise Incalculable("it is too large")
    return _reduced(p, q)


def _reduced(p: int, q: int) -> Rational:
    if not q:
        raise Incalculable("it divides by zero")
    shared = gcd(p, q) if q > 0 else -gcd(p, q)
    return Rational.from_coprime_ints(p // shared, q // shared)


_common = lru_cache(maxsize=4096)(_reduced)


def enclosures(value: Expr) -> Iterator[tuple[Rational, Rational]]:
    """Ever narrower pairs of rationals that hold the value."""
    if isinstance(value, Rational):
        yield value, value
        return
    for precision in _PRECISIONS:
        if ends := _ends(value, precision):
            yield ends


def sign(value: Expr) -> int:
    """-1, 0 or 1. Terms that cancel to the highest precision count as zero."""
    if isinstance(value, Rational):
        return 1 if value.p > 0 else -1 if value.p else 0
    for low, high in enclosures(value):
        if low.p > 0 or high.p < 0:
            return 1 if low.p > 0 else -1
    return 0


def approximate(value: Expr) -> Rational:
    """A rational that agrees with the value to at least 19 significant digits."""
    if isinstance(value, Rational):
        return value
    for low, high in enclosures(value):
        left, right = low.p * high.q, high.p * low.q
        if (right - left) << _TRUSTED_BITS <= abs(left):
            return low
    if sign(value):
        raise Incalculable("its terms cancel too closely")
    return Rational(0)


def settle(value: Expr) -> Expr:
    """The value as a fraction if it is one in disguise, as when equal densities cancel."""
    if isinstance(value, Rational):
        return value
    near = approximate(value)
    guess = Fraction(near.p, near.q).limit_denominator(10**7)
    gap = abs(near.p * guess.denominator - guess.numerator * near.q)
    if gap << _TRUSTED_BITS > 4 * abs(near.p * guess.denominator):
        return value
    if any(max(abs(n.p), n.q).bit_length() > _SIMPLIFIABLE_BITS for n in value.atoms(Rational)):
        return value  # sympy would try to factorise it.
    simplified = sympy.expand_log(value.doit(), force=True)
    return simplified if isinstance(simplified, Rational) else value


@lru_cache(maxsize=1024)
def _ends(value: Expr, precision: int) -> tuple[Rational, Rational] | None:
    try:
        low, high = _interval(value, precision)
    except libmp.ComplexResult:  # The bounds on a tiny positive argument still reach below zero.
        return None
    if {low, high} & {libmp.finf, libmp.fninf, libmp.fnan}:
        return None
    if max(abs(low[2]), abs(high[2])) > MAX_BITS:
        raise Incalculable("it is too large")
    return fraction(*libmp.to_rational(low)), fraction(*libmp.to_rational(high))


@lru_cache(maxsize=1024)
def _interval(value: Expr, precision: int) -> tuple[Any, Any]:
    if isinstance(value, Rational):
        down, up = (libmp.from_rational(value.p, value.q, precision, way) for way in "fc")
        return down, up
    if not value.args:
        constant = libmp.mpf_pi if value is sympy.pi else libmp.mpf_e
        return constant(precision, "f"), constant(precision, "c")
    parts = [_interval(part, precision) for part in value.args]
    if isinstance(value, Add | Mul):
        combine = libmp.mpi_add if isinstance(value, Add) else libmp.mpi_mul
        return reduce(lambda left, right: combine(left, right, precision), parts)
    if isinstance(value, Pow) and value.exp == -1:
        low, high = libmp.mpi_div((libmp.fone, libmp.fone), parts[0], precision)
    elif isinstance(value, Pow):
        low, high = libmp.mpi_pow(*parts, precision)
    else:
        low, high = (libmp.mpi_exp if isinstance(value, sympy.exp) else libmp.mpi_log)(*parts, precision)
    return low, high
