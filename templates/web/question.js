// Trying a question: checking each part, and revealing its solution.
"use strict";

const Question = (() => {
  const { words, comma } = JSON.parse(document.documentElement.dataset.settings);
  const all = (parent, selector) => [...parent.querySelectorAll(selector)];
  const say = (label, values = {}) => words[label].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  const number = (value) => String(Math.round(value * 100) / 100).replace(".", comma ? "," : ".");

  // Each marker gives {earned, note}, or {message} where there is nothing to mark.
  function markChoice(part, points) {
    const options = all(part, ".option");
    const isRight = (option) => option.classList.contains("right");
    const chosen = options.filter((option) => option.querySelector(":checked"));
    if (!chosen.length) return { message: say("empty") };
    if (part.dataset.kind === "true/false") {
      return { earned: (points * all(part, ".correct :checked").length) / options.length };
    }
    if (part.dataset.kind === "single") {
      const earned = isRight(chosen[0]) ? points : Number(chosen[0].dataset.points);
      return { earned, note: chosen[0].querySelector(".reason") };
    }
    const balance = 2 * chosen.filter(isRight).length - chosen.length;
    return { earned: (points * Math.max(balance, 0)) / options.filter(isRight).length };
  }

  function markRows(part, points) {
    const rows = all(part, ".row select");
    if (!rows.some((row) => row.value)) return { message: say("empty") };
    const right = rows.filter((row) => row.value === row.dataset.right);
    rows.forEach((row) => row.setAttribute("aria-invalid", !right.includes(row)));
    return { earned: (points * right.length) / rows.length };
  }

  function markBoxes(part, points) {
    const rules = JSON.parse(part.dataset.marking);
    const { at, boxes, mistakes, others } = rules;
    const inputs = all(part, ".box input").sort((a, b) => a.dataset.at - b.dataset.at);
    const typed = inputs.map((input) => input.value.trim());
    if (!typed.some(Boolean)) return { message: say("empty") };
    const matches = (keys) => keys.map((box, i) => Marking.accepts(typed[i], box, rules));
    const right = matches(boxes);
    const made = right.every(Boolean) ? [] : mistakes.filter((m) => m.boxes && matches(m.boxes).every(Boolean));
    const known = mistakes.indexOf(made.sort((a, b) => b.points - a.points)[0]);
    const isDoubtful = (box, i) => !right[i] && (others || Marking.mayBeRight(typed[i], box));
    if (known < 0 && boxes.some(isDoubtful)) return judgeYourself(part);
    if (boxes.some((box, i) => right[i] && Marking.isCopy(typed[i], box, rules))) return judgeYourself(part);
    const share = (points * right.filter(Boolean).length) / boxes.length;
    inputs.forEach((input, i) => input.setAttribute("aria-invalid", !right[i]));
    if (known >= 0) {
      const earned = Math.max(mistakes[known].points, others || "allOrNothing" in part.dataset ? 0 : share);
      return { earned, note: all(part, ".note")[known], mistaken: true };
    }
    const odd = boxes.find((box, i) => typed[i] && !Marking.readable(typed[i], box, rules));
    if (odd) {
      const names = Object.keys(at[0]).join(", ");
      const advice = say(Array.isArray(odd.key) ? "unreadable_list" : "unreadable");
      return { message: names ? `${advice} ${say("symbols", { names })}` : advice };
    }
    return { earned: share };
  }

  function judgeYourself(part) {
    reveal(part, true);
    for (const line of all(part, ".rubric li:not(.tickable)")) {
      const label = document.createElement("label");
      const text = document.createElement("span");
      text.append(...line.childNodes);
      label.append(Object.assign(document.createElement("input"), { type: "checkbox" }), text);
      line.append(label);
      line.classList.add("tickable");
    }
    return { message: say("compare") };
  }

  function report(part, { earned, note, message, mistaken }) {
    const points = Number(part.dataset.points);
    const grade = message ? "" : earned >= points - 1e-9 && !mistaken ? "right" : earned > 0 ? "partly" : "wrong";
    const total = say(points === 1 ? "point" : "points", { n: number(points) });
    const line = document.createElement("p");
    line.textContent = message ?? `${say(grade)} ${say("earned", { x: number(earned), y: total })}`;
    const verdict = part.querySelector(".verdict");
    verdict.dataset.grade = grade;
    verdict.replaceChildren(line, ...(note?.cloneNode(true).childNodes ?? []));
  }

  function reveal(part, shown) {
    part.classList.toggle("revealed", shown);
    part.querySelector(".reveal").setAttribute("aria-expanded", shown);
  }

  document.addEventListener("submit", (event) => {
    event.preventDefault();
    const part = event.target.closest(".part");
    if (!part) return;
    const forValues = part.dataset.marking ? markBoxes : judgeYourself;
    const mark = part.querySelector(".row") ? markRows : part.querySelector(".option") ? markChoice : forValues;
    const points = Number(part.dataset.points);
    const result = mark(part, points);
    if ("allOrNothing" in part.dataset && !result.note && result.earned < points - 1e-9) result.earned = 0;
    report(part, result);
  });

  document.addEventListener("click", (event) => {
    const part = event.target.closest(".reveal")?.closest(".part");
    if (part) reveal(part, !part.classList.contains("revealed"));
  });

  document.addEventListener("input", (event) => {
    const part = event.target.closest(".part");
    if (!part) return;
    if (event.target.closest(".rubric")) {
      const ticked = all(part, ".rubric li").filter((line) => line.querySelector(":checked"));
      report(part, { earned: ticked.reduce((sum, line) => sum + Number(line.dataset.points), 0) });
    } else {
      // A verdict is about the answer as it was.
      part.querySelector(".verdict").replaceChildren();
      event.target.removeAttribute("aria-invalid");
    }
  });

  return { say };
})();
