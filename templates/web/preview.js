// The preview: the list, the question on show, and waiting for its files to change.
"use strict";

(() => {
  const LIST_MILLISECONDS = 1500;
  const byId = (id) => document.getElementById(id);
  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };

  // The question, seed and view are in the address. Pins are not, so no link can set one.
  const place = () => ({ id: "", seed: "1", view: "student", ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))) });
  const address = (changes) => `#${new URLSearchParams({ ...place(), ...changes })}`.replaceAll("%2F", "/");
  const go = (changes) => location.replace(address(changes));
  let questions = [], pins = new Map(), shown = {}, view = null, following = new AbortController();

  async function ask(name, parameters, signal) {
    const reply = await fetch(`api/${name}?${new URLSearchParams(parameters)}`, { headers: { "X-Examgen": "1" }, signal });
    if (!reply.ok) throw new Error(await reply.text());
    return reply.json();
  }

  // The list

  const visible = () => questions.filter(({ link }) => !link.hidden);

  async function filter() {
    const words = byId("search").value;
    const found = words.trim() && new Set(await ask("search", { words }));
    if (words !== byId("search").value) return; // A later search has begun.
    const onlyUsed = byId("used")?.checked;
    for (const { link, id, used } of questions) {
      link.hidden = Boolean((onlyUsed && !used) || (found && !found.has(id)));
    }
    byId("found").textContent = `${visible().length} of ${questions.length} questions`;
    markCurrent();
  }

  function markCurrent() {
    const current = place().id;
    // The list is one stop for Tab; the arrow keys move inside it.
    const stop = visible().find(({ id }) => id === current) ?? visible()[0];
    for (const question of questions) {
      question.link.ariaCurrent = question.id === current ? "true" : null;
      question.link.tabIndex = question === stop ? 0 : -1;
    }
  }

  function list(listed) {
    questions = listed.map((question) => {
      const { id, title, broken } = question;
      const name = title.replace(/[$`*]/g, "") || id;
      const link = make("a", { href: `#id=${encodeURIComponent(id)}`, className: broken ? "broken" : "" }, name, make("small", {}, id));
      link.addEventListener("click", (event) => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        location.hash = address({ id, seed: "1" });
      });
      return { ...question, link };
    });
    byId("list").replaceChildren(...questions.map(({ link }) => link));
    if (byId("used") && !questions.some(({ used }) => used)) byId("used").checked = false;
    filter();
    if (!place().id && visible().length) go({ id: visible()[0].id });
    questions.find(({ id }) => id === place().id)?.link.scrollIntoView({ block: "nearest" });
  }

  async function followList() {
    for (let state = ""; ; await pause(LIST_MILLISECONDS)) {
      if (document.hidden && state) continue;
      const reply = await ask("questions", { state }).catch(() => null);
      if (!reply?.questions) continue;
      state = reply.state;
      list(reply.questions);
      if (view && !view.path) followQuestion();
    }
  }

  function step(by) {
    const choices = visible();
    const at = choices.findIndex(({ id }) => id === place().id);
    const next = choices[Math.min(Math.max(at + by, 0), choices.length - 1)];
    next?.link.focus();
    if (next) go({ id: next.id, seed: "1" });
  }

  // The question

  function lines(source, faulty, from = 1, to = Infinity) {
    const spans = source.replace(/\n$/, "").split("\n").map((text, at) => {
      const span = make("span", { className: at + 1 === faulty ? "faulty" : "" }, text);
      span.dataset.line = at + 1;
      return span;
    });
    return make("pre", { className: "lines" }, ...spans.slice(Math.max(from, 1) - 1, to));
  }

  function showError(error, source) {
    if (!error) return byId("error").replaceChildren();
    const { place: where, cause, cure, givens, line } = error;
    byId("error").replaceChildren(
      make("p", {}, where ? `${where}: ${cause}` : cause),
      ...(line && source ? [lines(source, line, line - 2, line + 2)] : []),
      ...(givens ? [make("p", {}, "Givens: ", make("code", {}, givens))] : []),
      ...(cure ? [make("p", {}, `Cure: ${cure}`)] : []),
    );
  }

  // The fields stay while the givens' names do, so that typing in one is never cut short.
  function showGivens(givens) {
    const fields = () => [...byId("givens").querySelectorAll("input")];
    if (fields().map(({ name }) => name).join() !== givens.map(([name]) => name).join()) {
      const field = (name) => make("input", { type: "text", name, spellcheck: false, autocomplete: "off" });
      byId("givens").replaceChildren(...givens.map(([name]) => make("label", {}, make("code", {}, name), field(name))));
    }
    fields().forEach((input, at) => {
      const [name, drawn] = givens[at];
      if (!input.dataset.typing) input.value = pins.get(name) ?? drawn;
      input.classList.toggle("pinned", pins.has(name));
      input.size = Math.min(Math.max(input.value.length, 4), 60);
    });
    byId("pinning").hidden = !givens.length;
  }

  function show(next) {
    const sameQuestion = view?.id === next.id;
    // After an error the last good draw stays, dimmed, so that the page does not jump.
    if (next.html ? next.html !== view?.html : !sameQuestion) byId("stage").innerHTML = next.html ?? "";
    view = next;
    byId("stage").classList.toggle("stale", !view.html);
    showError(view.error, view.source);
    if (view.givens || !sameQuestion) showGivens(view.givens ?? []);
    const remarks = (view.remarks ?? []).map((remark) => make("p", {}, `An exam would draw again: ${remark}`));
    byId("remarks").replaceChildren(...remarks);
    byId("source").replaceChildren(make("h2", {}, view.path ?? ""), lines(view.source ?? "", view.error?.line));
    byId("command").textContent = view.command ?? "";
    byId("command").hidden = !view.command;
    document.title = `${view.id} · examgen preview`;
    if (!sameQuestion || view.error) scrollTo(0, 0);
  }

  async function followQuestion() {
    following.abort();
    const { signal } = (following = new AbortController());
    const { id, seed } = place();
    const wanted = [["id", id], ["seed", seed], ...[...pins].map(([name, text]) => [`set.${name}`, text])];
    while (id && !signal.aborted) {
      try {
        show(await ask("question", wanted, signal));
        while (!(await ask("changed", { state: view.state }, signal)));
      } catch (error) {
        if (signal.aborted) return;
        const gone = { cause: "The preview has stopped.", cure: "run `examgen preview` again" };
        showError(error instanceof TypeError ? gone : { cause: error.message });
        await pause(LIST_MILLISECONDS);
      }
    }
  }

  function arrive() {
    const now = place();
    for (const button of document.querySelectorAll("[data-view]")) button.ariaPressed = button.dataset.view === now.view;
    byId("stage").classList.toggle("as-key", now.view === "key");
    byId("stage").hidden = now.view === "source";
    byId("source").hidden = now.view !== "source";
    byId("seed").value = now.seed;
    byId("status").textContent = "";
    if (now.id !== shown.id) {
      pins = new Map();
      markCurrent();
    }
    if (now.id !== shown.id || now.seed !== shown.seed) followQuestion();
    shown = now;
  }

  // The controls

  byId("search").addEventListener("input", filter);
  byId("used")?.addEventListener("input", filter);
  byId("again").addEventListener("click", () => go({ seed: (parseInt(place().seed) || 0) + 1 }));
  byId("seed").addEventListener("change", (event) => go({ seed: event.target.value.trim() || "1" }));
  byId("givens").addEventListener("input", ({ target }) => (target.dataset.typing = "yes"));
  byId("givens").addEventListener("focusout", ({ target }) => delete target.dataset.typing);
  byId("givens").addEventListener("change", ({ target }) => {
    delete target.dataset.typing;
    if (target.value.trim()) pins.set(target.name, target.value.trim());
    else pins.delete(target.name);
    followQuestion();
  });
  byId("copy").addEventListener("click", async () => {
    if (!view) return;
    const copied = await navigator.clipboard.writeText(`  ${view.line}\n`).then(() => true, () => false);
    byId("status").replaceChildren(copied ? "Copied " : "Copy this: ", make("code", {}, view.line));
  });
  for (const button of document.querySelectorAll("[data-view]")) {
    button.addEventListener("click", () => go({ view: button.dataset.view }));
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const typing = target.matches("input:is([type=text], [type=search]), textarea");
    const shortcut = !typing && [...document.querySelectorAll("[aria-keyshortcuts]")].find((e) => e.ariaKeyShortcuts === key.toLowerCase());
    if (target.closest(".shelf") && (key === "ArrowDown" || key === "ArrowUp")) step(key === "ArrowDown" ? 1 : -1);
    else if (target === byId("search") && key === "Enter") filter().then(() => step(-Infinity));
    else if (typing && key === "Escape" && target !== byId("search")) target.blur();
    else if (shortcut === byId("search")) (shortcut.focus(), shortcut.select());
    else if (shortcut) shortcut.click();
    else return;
    event.preventDefault();
  });

  addEventListener("hashchange", arrive);
  arrive();
  followList();
})();
