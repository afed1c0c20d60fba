// Reads answers as people type them and compares them with a key. Typed text is parsed, never run.
"use strict";

const Marking = (() => {
  const MAX_LENGTH = 2000;
  const { greek, words } = JSON.parse(document.documentElement.dataset.settings);
  const factorial = (n) => (n === 0 ? 1 : Number.isInteger(n) && n > 0 && n < 171 ? n * factorial(n - 1) : NaN);
  const FUNCTIONS = new Map(Object.entries({
    sqrt: Math.sqrt, exp: Math.exp, ln: Math.log, log2: Math.log2, log10: Math.log10,
    log: (x, base = Math.E) => Math.log(x) / Math.log(base),
    sin: Math.sin, cos: Math.cos, tan: Math.tan, sinh: Math.sinh, cosh: Math.cosh, tanh: Math.tanh,
    asin: Math.asin, acos: Math.acos, atan: Math.atan,
    arcsin: Math.asin, arccos: Math.acos, arctan: Math.atan,
    abs: Math.abs, sign: Math.sign, floor: Math.floor, ceil: Math.ceil, ceiling: Math.ceil,
    max: Math.max, min: Math.min, factorial,
    sigmoid: (x) => 1 / (1 + Math.exp(-x)), relu: (x) => Math.max(x, 0),
  }));
  const CONSTANTS = new Map([["pi", Math.PI], ["e", Math.E]]);
  const OPENING = "([{", CLOSING = ")]}";

  class Unreadable extends Error {}

  function tidy(text) {
    return text
      .replace(/[⁰¹²³⁴-⁹⁻]+/g, (raised) => `^(${raised})`)
      .replace(/(\d)([¼-¾⅐-⅞])/g, "$1+$2")
      .normalize("NFKC")
      .replace(/[−–—]/g, "-").replace(/[×·⋅∗]/g, "*").replace(/[÷⁄∕]/g, "/").replace(/\*\*/g, "^")
      .replace(/√/g, " sqrt").replace(/[\u200b-\u200f\ufeff]/g, "")
      .trim();
  }

  // Names may touch, as in 2xy, so the longest known one is taken each time.
  function tokens(text, symbols) {
    let rest = text
      .replace(/\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}/g, "(($1)/($2))")
      .replace(/\\(?:cdot|times)/g, "*").replace(/\\(?:left|right)|[\\$]/g, "")
      .replace(/[\u0370-\u03ff]/g, (letter) => greek[letter] ?? letter)
      .replace(/_\{([^{}]*)\}/g, "$1").replace(/_/g, "");
    const names = [...symbols, ...FUNCTIONS.keys(), ...CONSTANTS.keys()].sort((a, b) => b.length - a.length);
    const found = [];
    while ((rest = rest.trimStart())) {
      const starts = (name) => (symbols.includes(name) ? rest : rest.toLowerCase()).startsWith(name);
      const token = rest.match(/^(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|^[-+*/^()[\]{},|!%]/i)?.[0] ?? names.find(starts);
      if (!token) throw new Unreadable();
      found.push(token);
      rest = rest.slice(token.length);
    }
    return found;
  }

  // The value of an expression, with each symbol's value given in `at`.
  function evaluate(text, at) {
    const list = tokens(text, Object.keys(at));
    let place = 0, inBars = false;
    const take = (...wanted) => (wanted.includes(list[place]) ? list[place++] : null);
    const need = (token) => { if (!take(token)) throw new Unreadable(); };
    const isNumber = (token) => /^[\d.]/.test(token ?? "");

    function sum() {
      let value = product();
      for (let sign; (sign = take("+", "-")); ) value += sign === "+" ? product() : -product();
      return value;
    }
    function product() {
      let value = signed();
      for (;;) {
        if (take("*")) value *= signed();
        else if (take("/")) value /= signed();
        else if (/^[A-Za-z([{]/.test(list[place] ?? "") || (list[place] === "|" && !inBars)) value *= power();
        else return value;
      }
    }
    function signed() {
      const sign = take("+", "-");
      return sign ? (sign === "-" ? -1 : 1) * signed() : power();
    }
    function power() {
      let value = atom();
      if (take("!")) value = factorial(value);
      if (take("%")) value /= 100;
      return take("^") ? value ** signed() : value;
    }
    function bracketed() {
      const opening = take(...OPENING), outer = inBars;
      if (!opening) return null;
      inBars = false;
      const values = [sum()];
      while (take(",")) values.push(sum());
      need(CLOSING[OPENING.indexOf(opening)]);
      inBars = outer;
      return values;
    }
    function atom() {
      const group = bracketed();
      if (group?.length === 1) return group[0];
      const token = group ? undefined : list[place++];
      if (isNumber(token)) return Number(token);
      if (Object.hasOwn(at, token)) return at[token];
      if (CONSTANTS.has(token)) return CONSTANTS.get(token);
      if (FUNCTIONS.has(token)) {
        const values = bracketed() ?? [power()];
        if (values.length > 1 && !["max", "min", "log"].includes(token)) throw new Unreadable();
        return FUNCTIONS.get(token)(...values);
      }
      if (token !== "|") throw new Unreadable();
      inBars = true;
      const value = Math.abs(sum());
      need("|");
      inBars = false;
      return value;
    }
    const value = sum();
    if (place < list.length) throw new Unreadable();
    return value;
  }

  // Each way of reading one number or expression, as its value at every point.
  function readings(text, points) {
    const bare = text.replace(/^[^=≈]*[=≈]/, "");
    const spellings = new Set([bare, bare.replace(/(\d),(?=\d)/g, "$1.")]);
    if (/^\s*-?[1-9]\d{0,2}([ ,'’]\d{3})+(\.\d+)?$/.test(bare)) spellings.add(bare.replace(/[ ,'’]/g, ""));
    return [...spellings].flatMap((spelling) => {
      try {
        return [points.map((at) => evaluate(spelling, at))];
      } catch (error) {
        if (error instanceof Unreadable || error instanceof RangeError) return [];
        throw error;
      }
    });
  }

  function truth(text) {
    const said = text.toLowerCase();
    if (["true", "t", "yes", words.is_true.toLowerCase()].includes(said)) return true;
    if (["false", "f", "no", words.is_false.toLowerCase()].includes(said)) return false;
    return null;
  }

  // The pieces between the separators that stand outside all brackets.
  function split(text, separator) {
    let depth = 0;
    const outside = text.replace(/[^]/g, (char) => {
      if (CLOSING.includes(char)) depth -= 1;
      const shown = depth > 0 ? "x" : char;
      if (OPENING.includes(char)) depth += 1;
      return shown;
    });
    const pieces = [];
    let start = 0;
    for (const found of outside.matchAll(separator)) {
      pieces.push(text.slice(start, found.index));
      start = found.index + found[0].length;
    }
    return [...pieces, text.slice(start)].map((piece) => piece.trim()).filter(Boolean);
  }

  // A space parts two entries in "1 -2", but not in "1 - 2".
  const SEPARATORS = [/[;\n]/g, /,/g, /,\s|,(?=[-([{])/g, /(?<![-+*/^,\s])\s+(?![-+]\s|[*/^\s])/g];

  // Whether the text can be read in the key's shape so that `same` holds for every entry.
  function fits(text, key, same, anyOrder = false) {
    if (!Array.isArray(key)) return same(text, key);
    let inner = text.replace(/^[^=([{]*=/, "").replace(/(?<=[)\]])\s*(?:\^?T|\^?⊤|')$/, "").trim();
    for (let layers = 0; layers < 3; layers += 1) {
      for (const separator of SEPARATORS) {
        const pieces = split(inner, separator);
        if (pieces.length !== key.length) continue;
        const left = [...pieces];
        const paired = key.every((entry) => {
          const at = (anyOrder ? left : left.slice(0, 1)).findIndex((piece) => fits(piece, entry, same));
          return at >= 0 && left.splice(at, 1);
        });
        if (paired) return true;
      }
      if (!OPENING.includes(inner[0]) || !CLOSING.includes(inner.at(-1))) return false;
      inner = inner.slice(1, -1).trim();
    }
    return false;
  }

  const plain = (text) => tidy(text).toLowerCase().split(/\s+/).join(" ");

  function accepts(typed, box, points) {
    const near = (value, key) => {
      const noise = points.length > 1 ? 1e-9 * Math.max(Math.abs(key), 1e-3) : 1e-12 * Math.abs(key);
      return key === null || Math.abs(value - key) <= box.tolerance * (1 + 1e-9) + noise;
    };
    const same = (text, key) => {
      if (typeof key === "boolean") return truth(text) === key;
      if (typeof key === "string") return plain(text) === plain(key);
      return readings(text, points).some((values) => values.every((value, at) => near(value, key.values[at])));
    };
    return typed.length <= MAX_LENGTH && fits(tidy(typed), box.key, same, box.anyOrder);
  }

  function readable(typed, box, points) {
    const reads = (text, key) => {
      if (typeof key === "boolean") return truth(text) !== null;
      return typeof key === "string" || readings(text, points).length > 0;
    };
    return typed.length <= MAX_LENGTH && fits(tidy(typed), box.key, reads);
  }

  return { accepts, readable };
})();
