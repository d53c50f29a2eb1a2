// The rule editor: CodeMirror, with the rule words and the workbench's messages.

import { byId, make } from "./dom.js";
import { facts } from "./state.js";

/**
 * @typedef {import("./rules.js").Mark} Mark
 * @typedef {import("./state.js").Word} Word
 * @typedef {typeof import("./vendor/codemirror.js")} Kit
 */

/** @type {Kit} */
let kit;
/** @type {InstanceType<Kit["EditorView"]> | undefined} made when it is first in sight */
let view;
/** @type {ReturnType<typeof lineNotes>} */
let notes;
/** @type {ReturnType<typeof newLines>} */
let additions;
/** @type {Promise<void> | undefined} */
let making;
/** @type {string | null} null until there are rules to show */
let text = null;
/** @type {Word[]} */
let ownWords = [];
/** @type {Record<string, {text: string, marks: Mark[]}>} by who found them, with the text that they are about */
const found = {};
/** @type {(text: string) => void} */
let hear = () => {};

/** @param {Word[]} words the names that the file declares */
export function offerWords(words) {
  ownWords = words;
}

/**
 * Whose word follows some text: "" unless that ends in a dot.
 * @param {string} before
 */
function ownerAfter(before) {
  const owner = /(\w+|[)\]])\.$/.exec(before)?.[1];
  return !owner || ["options", "weapon", "fight"].includes(owner) ? owner ?? "" : "fighter";
}

/** @param {InstanceType<Kit["CompletionContext"]>} context */
function complete(context) {
  const typed = context.matchBefore(/\w*/);
  const inside = kit.syntaxTree(context.state).resolveInner(context.pos, -1).name;
  if (!typed || inside === "Comment" || /^\d/.test(typed.text)) return null;
  const before = context.state.sliceDoc(context.state.doc.lineAt(context.pos).from, typed.from);
  const words = [...ownWords, ...facts.words];
  let of = ownerAfter(before);
  if (inside === "String") of = /(count\(|[=!]=)\s*["']$/.test(before) ? "text" : "nothing";
  else if (/^def\s+$/.test(before)) of = "def";
  if (!of && !typed.text && !context.explicit) return null;
  const options = words.filter((word) => word.of === of).map((word) => ({
    label: word.name, detail: word.use, info: word.meaning || undefined, apply: of === "def" ? `${word.use}:` : word.name,
  }));
  // Python's own list of keywords would offer many that a rule file may not use.
  const keywords = words.filter((word) => word.of === "keyword").map((word) => ({ label: word.name, boost: -1 }));
  const others = of ? [] : [...keywords, ...(kit.localCompletionSource(context)?.options ?? [])];
  return { from: typed.from, options: [...options, ...others], validFor: /^\w*$/ };
}

/**
 * Explains the word or sign at a place, if it is one of the language's or one that the file declares.
 * @param {ReturnType<typeof freshState>} state
 * @param {number} at
 * @param {-1 | 1} side
 */
function explain(state, at, side) {
  const { from, to, name: kind, nextSibling, parent } = kit.syntaxTree(state).resolveInner(at, side);
  if (to - from > 100) return null;
  const name = state.sliceDoc(from, to);
  const before = state.sliceDoc(state.doc.lineAt(from).from, from);
  // A variable may share a rule word's name, as fighter often does.
  const isRuleWord = state.sliceDoc(to, to + 1) === (["options", "fight"].includes(name) ? "." : "(");
  let kinds = [...(isRuleWord ? ["", "def"] : []), "keyword", "sign", "name"];
  if (kind === "PropertyName") kinds = [ownerAfter(before)];
  else if (parent?.name === "ArgList" && nextSibling?.name === "AssignOp") kinds = ["extra", "fighter", "weapon"];
  const word = [...ownWords, ...facts.words].find((some) => some.name === name && kinds.includes(some.of));
  if (!word) return null;
  const dom = make("p", { className: "meaning" });
  dom.append(make("code", { textContent: word.use.includes(name) ? word.use : `${name} (${word.use})` }), ` ${word.meaning}`);
  return { pos: from, end: to, above: true, create: () => ({ dom }) };
}

/** Words are explained under the pointer and, for a keyboard or a finger, at the cursor. */
function meanings() {
  const atCursor = kit.showPanel.of(() => {
    const hint = "Point at a word, or put the cursor in it, to see what it means.";
    const dom = make("div", { id: "word-meaning", textContent: hint });
    return {
      dom,
      update({ state, selectionSet }) {
        const at = state.selection.main.head;
        if (selectionSet) dom.replaceChildren((explain(state, at, 1) ?? explain(state, at, -1))?.create().dom ?? hint);
      },
    };
  });
  return [kit.hoverTooltip(({ state }, at, side) => explain(state, at, side)), atCursor];
}

/** Tints the lines that were added for the designer, until the next edit. */
function newLines() {
  /** @type {ReturnType<typeof kit.StateEffect.define<number[]>>} */
  const set = kit.StateEffect.define();
  const field = kit.StateField.define({
    create: () => kit.Decoration.none,
    update: (old, { effects, docChanged, newDoc }) => {
      /** @type {number[]} */
      const lines = effects.find((effect) => effect.is(set))?.value ?? [];
      const tint = kit.Decoration.line({ class: "added" });
      return docChanged ? kit.Decoration.set(lines.map((line) => tint.range(newDoc.line(line).from))) : old;
    },
    provide: (self) => kit.EditorView.decorations.from(self),
  });
  return { set, field };
}

/** Colours the rule words, but not a fighter's stat of the same name. */
function ruleWords() {
  const names = facts.words.filter((word) => word.of === "" || word.of === "def").map((word) => word.name);
  const matcher = new kit.MatchDecorator({
    regexp: new RegExp(`\\b(${names.join("|")})(?=[(.])`, "g"),
    decoration: (_, within, at) => {
      const { name } = kit.syntaxTree(within.state).resolveInner(at, 1);
      return ["Comment", "String", "PropertyName"].includes(name) ? null : kit.Decoration.mark({ class: "rule-word" });
    },
  });
  return kit.ViewPlugin.define((made) => ({
    marks: matcher.createDeco(made),
    update(change) {
      if (change.docChanged || change.viewportChanged || kit.syntaxTree(change.state) !== kit.syntaxTree(change.startState)) {
        this.marks = matcher.createDeco(change.view);
      }
    },
  }), { decorations: (plugin) => plugin.marks });
}

/**
 * Writes each message under its line, where it can be read with no pointer. The style sheet does the writing:
 * typing next to a real element there can swallow the line's end.
 */
function lineNotes() {
  /** @type {ReturnType<typeof kit.StateEffect.define<Mark[]>>} */
  const set = kit.StateEffect.define();
  const field = kit.StateField.define({
    create: () => kit.Decoration.none,
    update: (old, change) => {
      /** @type {Mark[] | undefined} */
      const marks = change.effects.find((effect) => effect.is(set))?.value;
      if (!marks) return old.map(change.changes);
      return kit.Decoration.set([...new Set(marks.map((mark) => mark.line))].map((line) => {
        const here = marks.filter((mark) => mark.line === line);
        const attributes = { "data-note": here.map((mark) => mark.message).join("\n") };
        const severity = here.some((mark) => mark.severity === "error") ? "error" : "doubt";
        return kit.Decoration.line({ class: `noted ${severity}`, attributes }).range(change.state.doc.line(line).from);
      }), true);
    },
    provide: (self) => kit.EditorView.decorations.from(self),
  });
  return { set, field };
}

/** @returns {ReturnType<Kit["EditorState"]["create"]>} */
function freshState() {
  return kit.EditorState.create({
    doc: text ?? "",
    extensions: [
      kit.EditorView.cspNonce.of(facts.nonce), kit.EditorView.contentAttributes.of({ "aria-label": "The rules" }), kit.EditorView.lineWrapping,
      kit.lineNumbers(), kit.lintGutter(), kit.highlightActiveLineGutter(), kit.highlightSpecialChars(), kit.highlightSelectionMatches(), notes.field,
      additions.field, meanings(),
      kit.pythonLanguage, kit.syntaxHighlighting(kit.classHighlighter), ruleWords(), kit.indentUnit.of("    "), kit.indentOnInput(),
      kit.history(), kit.bracketMatching(), kit.closeBrackets(), kit.autocompletion({ override: [complete], icons: false }),
      kit.keymap.of([
        { key: "Tab", run: kit.acceptCompletion }, ...kit.closeBracketsKeymap, ...kit.defaultKeymap, ...kit.historyKeymap, ...kit.searchKeymap, kit.indentWithTab,
      ]),
      kit.EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && String(state.doc) !== text) hear((text = String(state.doc)));
      }),
    ],
  });
}

/**
 * @param {string} next
 * @param {boolean} [isAnotherFile] so that undoing cannot bring in the last one's text
 */
export function showText(next, isAnotherFile) {
  const old = text ?? "";
  text = next;
  if (isAnotherFile) view?.setState(freshState());
  if (isAnotherFile || !view || old === next) return;
  // Replacing only what differs keeps the cursor and the scroll where they were.
  let [from, tail] = [0, 0];
  while (from < Math.min(old.length, next.length) && old[from] === next[from]) from++;
  while (from + tail < Math.min(old.length, next.length) && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  view.dispatch({ changes: { from, to: old.length - tail, insert: next.slice(from, next.length - tail) }, annotations: kit.isolateHistory.of("full") });
}

/**
 * @param {string} finder replaces its own earlier marks
 * @param {string} about the text that they were found in
 * @param {Mark[]} marks
 */
export function showMarks(finder, about, marks) {
  found[finder] = { text: about, marks };
  if (about === text) drawMarks();
}

function drawMarks() {
  if (!view) return;
  const { doc } = view.state;
  const marks = Object.values(found).flatMap((some) => (some.text === text ? some.marks : []))
    .map((mark) => ({ ...mark, line: Math.min(mark.line, doc.lines) }));
  view.dispatch({ effects: notes.set.of(marks) }, kit.setDiagnostics(view.state, marks.map(({ line, column, severity, message }) => {
    const { from, to, text: whole } = doc.line(line);
    const start = column > 0 ? [...whole].slice(0, column - 1).join("").length : whole.search(/\S|$/);
    const length = column > 0 ? /^\.?\w+|^./u.exec(whole.slice(start))?.[0].length ?? 0 : whole.length;
    return { from: from + start, to: Math.min(to, from + start + length), severity, message };
  })));
}

/** Makes the editor, once there are rules to put in it. It is the largest script, so it is not fetched before. */
export function showEditor() {
  if (text === null) return;
  making ??= import("./vendor/codemirror.js").then((loaded) => {
    kit = loaded;
    notes = lineNotes();
    additions = newLines();
    view = new kit.EditorView({ state: freshState(), parent: byId("editor") });
    drawMarks();
  });
}

/**
 * Changes the rules as the designer would, in one step that Ctrl-Z takes back.
 * @param {(old: string) => Promise<{text: string, lines: number[]}>} change gives the new text, and the lines to point out
 * @returns {Promise<() => void>} takes it back, unless there have been edits since
 */
export async function rewrite(change) {
  await making;
  const old = text;
  if (!view || old === null) throw new Error("The rules are still loading. Try again in a moment.");
  const next = await change(old);
  if (text !== old) return rewrite(change);
  const editor = view;
  const anchor = next.text.split("\n", next.lines.at(-1)).join("\n").length;
  editor.dispatch({
    changes: { from: 0, to: editor.state.doc.length, insert: next.text }, selection: { anchor },
    effects: [additions.set.of(next.lines), kit.EditorView.scrollIntoView(anchor, { y: "center" })],
    annotations: kit.isolateHistory.of("full"),
  });
  if (!matchMedia("(pointer: coarse)").matches) editor.focus(); // a phone's keyboard would cover the new lines
  return () => {
    if (text !== next.text) throw new Error("The rules have been edited since, so nothing was undone.");
    kit.undo(editor);
  };
}

/** @param {(text: string) => void} listener hears each edit that the designer makes */
export function onTyping(listener) {
  hear = listener;
}
