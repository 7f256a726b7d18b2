// Works out what is entered in the calculator. Throws a RangeError with words for the student.

const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|log2|[a-z]+|\S/g;
const SPELLINGS = { "×": "*", "÷": "/", "−": "-", π: "pi" };

function factorial(n) {
  if (!Number.isInteger(n) || n < 0) return NaN;
  if (n > 170) return Infinity;
  return n ? n * factorial(n - 1) : 1;
}

const root = (x, n) => (x < 0 && Math.abs(n % 2) === 1 ? -((-x) ** (1 / n)) : x ** (1 / n));

export function functions(degrees) {
  const unit = degrees ? Math.PI / 180 : 1;
  // π is not a double, so sin 180° would be 1.2e-16 and tan 90° a large number.
  const snapped = (wave) => (x) => (Math.abs(wave(x * unit)) < Math.abs(x * unit) * 1e-15 ? 0 : wave(x * unit));
  const [sin, cos] = [snapped(Math.sin), snapped(Math.cos)];
  const plain = ["sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "sqrt", "cbrt", "abs", "exp", "log2"];
  return new Map([
    ...plain.map((name) => [name, Math[name]]),
    ...["asin", "acos", "atan"].map((name) => [name, (x) => Math[name](x) / unit]),
    ["sin", sin],
    ["cos", cos],
    ["tan", (x) => sin(x) / cos(x)],
    ["ln", Math.log],
    ["log", Math.log10],
    ["tento", (x) => 10 ** x],
    ["recip", (x) => 1 / x],
  ]);
}

// Each operator's precedence and meaning.
const OPERATORS = new Map([
  ["+", [1, (a, b) => a + b]],
  ["-", [1, (a, b) => a - b]],
  ["*", [2, (a, b) => a * b]],
  ["/", [2, (a, b) => a / b]],
  ["mod", [2, (a, b) => a - b * Math.floor(Number((a / b).toPrecision(15)))]],
  ["^", [3, (a, b) => a ** b]],
  ["root", [3, root]],
  ["base", [3, (a, b) => (b > 0 ? Math.log(a) / Math.log(b) : NaN)]],
]);
const CONSTANTS = new Map([["pi", Math.PI], ["e", Math.E]]);

function finite(value) {
  if (Number.isNaN(value)) throw new RangeError("That has no value");
  if (!Number.isFinite(value)) throw new RangeError("That is infinite or too large");
  return value;
}

export function evaluate(text, degrees) {
  const tokens = (text.replace(/[×÷−π]/g, (sign) => SPELLINGS[sign] + (sign === "π" ? " " : "")).match(TOKEN) ?? []);
  const named = functions(degrees);
  const unexpected = (token) => new RangeError(token ? `Did not expect ${token}` : "That is not finished");

  function operand() {
    const token = tokens.shift();
    if (token === "(") {
      const value = expression(1);
      if (tokens.length && tokens[0] !== ")") throw unexpected(tokens[0]);
      tokens.shift(); // Brackets left open close at the end.
      return value;
    }
    if (named.has(token)) return finite(named.get(token)(operand()));
    if (CONSTANTS.has(token)) return CONSTANTS.get(token);
    if (Number.isNaN(Number(token))) throw unexpected(token);
    return finite(Number(token));
  }

  function signed() {
    if (tokens[0] === "-" || tokens[0] === "+") return (tokens.shift() === "-" ? -1 : 1) * expression(3);
    let value = operand();
    while (tokens[0] === "!" || tokens[0] === "%") value = finite(tokens.shift() === "!" ? factorial(value) : value / 100);
    return value;
  }

  function expression(lowest) {
    let value = signed();
    for (;;) {
      const implied = tokens[0] === "(" || named.has(tokens[0]) || CONSTANTS.has(tokens[0]); // As in 2π.
      const [precedence, apply] = OPERATORS.get(implied ? "*" : tokens[0]) ?? [0];
      if (precedence < lowest) return value;
      const fromTheRight = !implied && tokens.shift() === "^";
      value = finite(apply(value, expression(fromTheRight ? precedence : precedence + 1)));
    }
  }

  const value = expression(1);
  if (tokens.length) throw unexpected(tokens[0]);
  return value;
}
