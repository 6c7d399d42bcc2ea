"use strict";
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = id => document.getElementById(id);
const steps = all(".step");
const files = all(".file");
const fatal = steps.findIndex(step => step.classList.contains("fatal"));
const fieldNames = [...new Set(steps.map(step => step.dataset.field).filter(Boolean))];
let position = 0;

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), {className, textContent: text});
}

const TOKEN = new RegExp([
  /(?<comment>\/\/.*|\/\*.*?(?:\*\/|$)|^\s*\*(?:\s.*|\/)?$)/,
  /(?<string>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')/,
  /\b(?<keyword>abstract|boolean|break|case|catch|class|continue|do|else|enum|extends|false|final|finally|for|if|implements|import|instanceof|int|interface|long|new|null|package|private|protected|public|record|return|static|switch|synchronized|this|throws?|true|try|var|void|volatile|while)\b/,
].map(pattern => pattern.source).join("|"), "g");

function highlight(code) {
  const text = code.textContent;
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(TOKEN)) {
    const kind = Object.keys(match.groups).find(name => match.groups[name]);
    parts.push(text.slice(end, match.index), element("span", kind, match[0]));
    end = match.index + match[0].length;
  }
  code.style.setProperty("--hang", Math.min(text.search(/\S|$/) + 4, 28) + "ch");
  code.replaceChildren(...parts, text.slice(end));
}

function lineOf(step) {
  const file = files.find(candidate => candidate.dataset.file === step.dataset.file);
  return file?.querySelector(`.line[data-line="${step.dataset.line}"]`);
}

/** Marks the line at which each thread stands, as a debugger would, and brings the running thread's into view. */
function showThreads(past) {
  all(".marker").forEach(marker => marker.remove());
  all(".line.occupied").forEach(line => (line.className = "line"));
  const standing = new Map();
  for (const step of past) {
    if (step.dataset.file || step.matches(".begin, .end, .throw")) {
      standing.delete(step.dataset.thread);
      standing.set(step.dataset.thread, step);
    }
  }
  for (const step of standing.values()) {
    const line = lineOf(step);
    if (line) {
      line.className = `line occupied ${step.dataset.colour}`;
      if (!step.matches(".mention")) {
        const state = step.matches(".pause, .wait, .stuck") ? " " + step.querySelector(".label").textContent : "";
        line.append(element("span", `marker ${step.dataset.colour}`, step.dataset.thread + state));
      }
    }
  }
  lineOf(steps[position])?.classList.add("current");
  // The start of a call has no line of its own, so look ahead to the first that it runs.
  const focus = steps.slice(position, steps[position].matches(".begin") ? undefined : position + 1).map(lineOf).find(Boolean);
  if (focus) {
    files.forEach(file => (file.hidden = !file.contains(focus)));
    const listing = focus.parentElement;
    const offset = focus.offsetTop - listing.scrollTop;
    if (offset < listing.clientHeight * 0.15 || offset > listing.clientHeight * 0.75) {
      listing.scrollTop = focus.offsetTop - listing.clientHeight * 0.4;
    }
  }
}

function showFields(past) {
  const values = new Map(past.map(step => [step.dataset.field, step.dataset.value]));
  const {field, colour} = steps[position].dataset;
  byId("fields").querySelector("dl").replaceChildren(...fieldNames.map(name => {
    const entry = element("div", name === field ? `touched ${colour}` : "", "");
    entry.append(element("dt", "", name), element("dd", "", values.get(name) ?? "?"));
    return entry;
  }));
}

/** Moves to a step at the reader's wish. From then on, what has not happened yet is dimmed. */
function go(target, block = "nearest") {
  document.body.classList.add("stepping");
  show(target, block);
}

function show(target, block) {
  position = Math.max(0, Math.min(steps.length - 1, target));
  steps.forEach((step, index) => {
    step.classList.toggle("current", index === position);
    step.classList.toggle("future", index > position);
  });
  byId("position").textContent = `Step ${position + 1} of ${steps.length}`;
  byId("back").disabled = position === 0;
  byId("forward").disabled = position === steps.length - 1;
  const past = steps.slice(0, position + 1);
  showFields(past);
  showThreads(past);
  steps[position].scrollIntoView({block});
}

all(".listing code").forEach(highlight);
if (steps.length > 0) {
  files.forEach((file, index) => (file.hidden = index > 0));
  byId("fields").hidden = fieldNames.length === 0;
  steps.forEach((step, index) => step.addEventListener("click", () => go(index)));
  byId("back").addEventListener("click", () => go(position - 1));
  byId("forward").addEventListener("click", () => go(position + 1));
  byId("to-fatal")?.addEventListener("click", () => go(fatal, "center"));
  document.addEventListener("keydown", event => {
    const target = {
      ArrowLeft: position - 1, ArrowUp: position - 1, ArrowRight: position + 1, ArrowDown: position + 1,
      Home: 0, End: steps.length - 1, f: fatal < 0 ? undefined : fatal, F: fatal < 0 ? undefined : fatal,
    }[event.key];
    if (target !== undefined && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      go(target);
    }
  });
  const failing = steps.findIndex(step => step.matches(".stuck, .throw"));
  show(fatal >= 0 ? fatal : failing, "center");
}
