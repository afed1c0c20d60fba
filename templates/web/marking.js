// Reads answers as people type them and compares them with a key. Typed text is parsed, never run.
"use strict";

const Marking = (() => {
  const MAX_LENGTH = 2000;
  const WOBBLE = 1e-13;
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
      .replace(/(\d+) ?([¼-¾⅐-⅞])/g, "($1+$2)").replace(/(?<!\+)[¼-¾⅐-⅞]/g, "($&)")
      .replace(/^([-−]?0)[·⋅](\d+)$/, "$1.$2")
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
      .replace(/log_\{?e\}?/g, "ln")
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
  // With a `wobble`, steps are off by that share, which shows where floats lose their digits.
  function evaluate(text, at, wobble = 0) {
    const isExtreme = (value) => value !== 0 && !(Math.abs(Math.log10(Math.abs(value))) < 100);
    let step = 0; // each is off by another amount, or they might cancel
    const shaken = (value) => (wobble && isExtreme(value) ? NaN : value * (1 + wobble * (2 + Math.sin(++step))));
    if (/\+-|-\+/.test(text)) throw new Unreadable(); // it gives both signs
    const list = tokens(text, Object.keys(at));
    let place = 0, inBars = false;
    const take = (...wanted) => (wanted.includes(list[place]) ? list[place++] : null);
    const need = (token) => { if (!take(token)) throw new Unreadable(); };
    const isNumber = (token) => /^[\d.]/.test(token ?? "");

    function sum() {
      let value = product();
      for (let sign; (sign = take("+", "-")); ) value = shaken(value) + (sign === "+" ? product() : -product());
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
      return take("^") ? shaken(value ** signed()) : value;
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
        const exponent = take("^") ? atom() : 1;
        const values = bracketed();
        // Neither sin^(-1) x nor log 3(9) says what it means.
        const argument = values ?? [power()];
        if (exponent < 1 || (!values && list[place] === "(")) throw new Unreadable();
        if (argument.length > 1 && !["max", "min", "log"].includes(token)) throw new Unreadable();
        return shaken(FUNCTIONS.get(token)(...argument)) ** exponent;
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

  // Each way of reading one number or expression: at every point, its value and how unsure that is.
  function spelt(text, { at: points, plain, unit }) {
    const bare = withoutUnit(text, unit).replace(/^(-?)\s*(\d+) (\d+\/\d+)$/, "$1($2+$3)");
    const spellings = new Set([bare, bare.replace(/(\d),(?=\d)/g, "$1.")]);
    if (/^\s*-?[1-9]\d{0,2}([ ,'’]\d{3})+(\.\d+)?$/.test(bare)) spellings.add(bare.replace(/[ ,'’]/g, ""));
    const found = (spelling, at, index) => {
      const value = evaluate(spelling, at);
      const exact = !/[.,%]|\de|10\^/i.test(spelling) && !Number.isInteger(value);
      return { value, exact, unsure: index < plain ? 0 : Math.abs(evaluate(spelling, at, WOBBLE) - value) };
    };
    return [...spellings].flatMap((spelling) => {
      try {
        return [points.map((at, index) => found(spelling, at, index))];
      } catch (error) {
        if (error instanceof Unreadable || error instanceof RangeError) return [];
        throw error;
      }
    });
  }

  function withoutUnit(text, unit) {
    const letters = [...tidy(unit).replace(/[\s(){}]/g, "")].map((char) => char.replace(/[^\p{L}\d]/u, "\\$&"));
    if (!letters.length) return text;
    const pattern = new RegExp(`(?<=[\\d)\\] ])${letters.join("[\\s({]*")}(?:(?<=[({]-?\\d)[)}])?$`);
    return text.replace(pattern, "").trim();
  }

  // The sides of `p = 2/3 ≈ 0.67`, without the name. None of `p <= 1` or `p = 1 or p = 2`.
  function sides(text) {
    const all = split(text, /[=≈](?!>)/g);
    if (all.slice(0, -1).some((side) => split(`${side} .`, /[<>!;]|\bor\b/g).length > 1)) return [];
    return all.length > 1 && /^[\p{L}\\$∂∇|]/u.test(all[0]) ? all.slice(1) : all;
  }

  // Those of every side, provided that the last is each earlier one, or that rounded.
  function readings(text, rules) {
    const written = sides(text), each = written.map((side) => spelt(side, rules));
    const decimals = written.at(-1)?.match(/^-?\d*[.,](\d+)$/)?.[1].length;
    const reach = decimals ? 0.5 * 10 ** -decimals : 0;
    const agree = (one, last) => one.slice(0, rules.plain).every(({ value }, at) =>
      !(Math.abs(value - last[at].value) > reach + 1e-9 * Math.abs(value)));
    const sound = each.every((side) => side.some((one) => each.at(-1).some((last) => agree(one, last))));
    return sound ? each.flat() : [];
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
  const SEPARATORS = [/[;\n]/g, /,/g, /,\s|,(?=[([{])/g, /(?<![-+*/^,\s])\s+(?![-+]\s|[*/^\s])/g, /[-=]*>|[→⇒]/g];
  const TRANSPOSED = /(?<=[)\]])\s*(?:\^?[T⊤']|\^[({][T⊤][)}]|\^\\top)$/;
  const isMatrix = (key) => key.every((row) => Array.isArray(row) && row.length === key[0].length);

  // Whether the text can be read in the key's shape so that `same` holds for every entry.
  function fits(text, key, same, anyOrder = false) {
    if (!Array.isArray(key)) return same(text, key);
    let inner = text.replace(/^[^=([{<>!]*=(?!>)/, "").trim();
    const body = inner.replace(TRANSPOSED, "");
    if (body !== inner && split(body, /[,;\s]/g).length === 1) {
      const turned = key.length && isMatrix(key) ? key[0].map((_, at) => key.map((row) => row[at])) : key;
      return fits(body, turned.length === 1 && turned !== key ? turned[0] : turned, same, anyOrder);
    }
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

  const folded = (text) => tidy(text).toLowerCase().split(/\s+/).join(" ");

  // As in grading, spaces count only between two words, and inside the quoted strings of code.
  function spaced(text, { code }) {
    const token = code ? /[\p{L}\p{N}_]+|"[^"]*"|'[^']*'|\S/gu : /[\p{L}\p{N}_]+|\S/gu;
    return (text.replace(/−/g, "-").match(token) ?? []).join(" ");
  }

  // Whether a response that is not the key might still be right, as a synonym might.
  function mayBeRight(typed, box) {
    const hasWrongCase = box.demandsCase && spaced(typed, box).toLowerCase() === spaced(box.key, box).toLowerCase();
    return Boolean(typed && box.otherWordings) && !hasWrongCase;
  }

  // `rules` are those of the part: its points `at`, how many of them are `plain`, and its `unit`.
  function accepts(typed, box, rules) {
    const near = (key) => ({ value, exact, unsure }, index) => {
      const at = Math.min(index, key.values.length - 1), wanted = key.values[at];
      const noise = rules.at.length > 1 ? 1e-9 * Math.max(Math.abs(wanted), 1e-3) : 1e-12 * Math.abs(wanted);
      if (wanted === null || !Number.isFinite(unsure)) return true;
      // The default tolerance is for rounded decimals, so 1/193 is not 1/192.
      const within = key.exact && exact ? 1e-10 * Math.abs(wanted) : key.within[at];
      return Math.abs(value - wanted) <= within * (1 + 1e-9) + noise + unsure;
    };
    // At least one point must be compared, or a response with no value anywhere would pass.
    const compared = (key) => ({ unsure }, at) => key.values[at] !== null && Number.isFinite(unsure);
    const same = (text, key) => {
      if (typeof key === "boolean") return truth(text) === key;
      if (typeof key === "string" && box.caseMatters) return spaced(text, box) === spaced(box.code ? key : tidy(key), box);
      if (typeof key === "string") return [text, text.replace(/\.$/, "")].some((t) => folded(t) === folded(key));
      return readings(text, rules).some((values) => values.every(near(key)) && values.some(compared(key)));
    };
    return typed.length <= MAX_LENGTH && fits(whole(typed, box, rules), box.key, same, box.anyOrder);
  }

  function whole(typed, box, { unit }) {
    if (box.code) return typed; // `tidy` would make x**2 and x^2 the same
    return Array.isArray(box.key) ? withoutUnit(tidy(typed), unit) : tidy(typed);
  }

  function readable(typed, box, rules) {
    const reads = (text, key) => {
      if (typeof key === "boolean") return truth(text) !== null;
      return typeof key === "string" || readings(text, rules).length > 0;
    };
    return typed.length <= MAX_LENGTH && fits(whole(typed, box, rules), box.key, reads);
  }

  // The numbers, letters and operations of an expression, whatever their order and brackets.
  const signature = (text) => (tidy(text).replace(/\\[dt]?frac/g, "/").replace(/\\(?:cdot|times|left|right)/g, "")
    .replace(/exp/g, "e^").replace(/ln/g, "log").match(/[\d.]+|[^\s*+()[\]{}\\_]/g) ?? []).sort().join(" ");

  // Whether the response repeats one of the question's formulas, which is not also the key.
  function isCopy(typed, box, { quoted }) {
    const own = signature(typed.split("=").at(-1));
    return own !== signature(box.printed) && quoted.some((formula) => signature(formula) === own);
  }

  return { accepts, mayBeRight, readable, isCopy };
})();
