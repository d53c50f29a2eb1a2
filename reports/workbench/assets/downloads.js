// Taking things away: links, commands and files.

import { all, byId, make, say } from "./dom.js";
import { listed } from "./games.js";
import { fromBase64, link, longestLink, tooLong } from "./link.js";
import { attempt, choose, notify } from "./notice.js";
import { fromParts } from "./parts.js";
import { status } from "./rules.js";
import { send, viewed } from "./server.js";
import { asking, current, onChange, same } from "./state.js";
import { Channel, failureOf } from "./stream.js";

const commands = new Channel("/command");
const reports = new Channel("/report");
/** The view that a report is being made of, or "". */
let reporting = "";

const subject = () => `${document.body.dataset.version} ${asking()}`;

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function offerFile(name, contents) {
  // With this type, no browser adds an extension of its own or shows the file as a page.
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A file has room for the saved rules too, so it opens the same in any workbench.
 * @param {import("./state.js").Work} work
 */
export async function forFile(work) {
  // With no workbench answering, the files that were last played are the best that is known of the saved ones.
  const saved = await status(new URLSearchParams(work.query).get("rules") ?? "", true)
    .then((now) => now.saved, () => (work.played?.rules ? { rules: work.played.rules } : undefined));
  const own = { ...saved, ...work.own };
  return { ...work, own, played: work.played && !same(work.played, own) ? work.played : undefined, base: undefined };
}

async function downloadWork() {
  const work = await forFile(current());
  offerFile(`${work.name}.riposte`, new Blob([JSON.stringify(work)]));
}

async function downloadAll() {
  const games = await Promise.all(listed().map(({ parts }) => forFile(fromParts(parts))));
  offerFile("all-games.riposte", new Blob([JSON.stringify({ games })]));
}

/** @param {string} address */
async function download(address) {
  const response = await send(address, viewed());
  const name = decodeURIComponent(response.headers.get("Riposte-File-Name") ?? "");
  offerFile(name, await response.blob());
}

/** @param {string} why */
function stopReport(why) {
  reports.cancel();
  reporting = "";
  notify(why);
}

function downloadReport() {
  const bar = make("progress", { ariaLabel: "Progress of the report" });
  notify("Making the report…", { Stop: () => stopReport("") }).before(bar);
  reporting = subject();
  void reports.ask(asking(), (message) => {
    if (message.progress) bar.value = message.progress.done / Math.max(1, message.progress.of);
    if (message.file) offerFile(message.file.name, new Blob([fromBase64(message.file.data ?? "")]));
    if (message.done) stopReport(failureOf(message) && `There is no report. ${failureOf(message)}`);
  });
}

/**
 * Safari lets a page write to the clipboard only during the click, so the write begins before its text is known.
 * @param {string} id of the button
 * @param {Promise<string>} coming "" if there is nothing to copy after all
 */
async function copy(id, coming) {
  const blob = coming.then((text) => (text ? new Blob([text], { type: "text/plain" }) : Promise.reject(new Error())));
  blob.catch(() => {});
  const write = async () => navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
  const writing = write().catch(async () => (await coming) && navigator.clipboard.writeText(await coming));
  const isCopied = writing.then(() => true, () => false);
  const text = await coming;
  if (!text) return;
  if (!(await isCopied)) return void prompt("Copy this:", text);
  const button = byId(id);
  const label = (button.dataset.label ??= button.textContent ?? "");
  say(button, "Copied");
  say(byId("copied"), "Copied");
  setTimeout(() => {
    say(button, label);
    say(byId("copied"), "");
  }, 1200);
}

async function linkToCopy() {
  const address = await link();
  if (!address.endsWith(`#${tooLong}`)) return address;
  const why = `These rules and tables are too long for a link, which can have ${longestLink.toLocaleString("en")} characters.`;
  attempt(async () => (await choose(`${why} Send them as a file, which opens in any workbench.`, "Download the file")) && downloadWork());
  return "";
}

/**
 * Asks afresh, since the command under the plots may be for earlier settings.
 * @returns {Promise<string>}
 */
const commandToCopy = () => new Promise((resolve) => {
  void commands.ask(asking(), (message) => {
    resolve(message.text ?? "");
    if (message.note) notify(message.note);
    if (message.error) notify(`Nothing was copied. ${failureOf(message)}`);
  });
});

export function startDownloads() {
  byId("copy-link").addEventListener("click", () => attempt(() => copy("copy-link", linkToCopy())));
  byId("copy-command").addEventListener("click", () => attempt(() => copy("copy-command", commandToCopy())));
  byId("download-work").addEventListener("click", () => attempt(downloadWork));
  for (const button of all(".download-all", HTMLElement)) button.addEventListener("click", () => attempt(downloadAll));
  byId("report").addEventListener("click", downloadReport);
  // The browser's own request would leave out the page's files, and the static site has no one to answer it.
  document.addEventListener("click", (event) => {
    const address = event.target instanceof Element && event.target.closest("a[href^='/download/']")?.getAttribute("href");
    if (!address) return;
    event.preventDefault();
    attempt(() => download(address));
  });
  onChange(() => {
    byId("study").setAttribute("href", `/download/study.yaml?${asking("pin")}`);
    if (reporting && reporting !== subject()) stopReport("The report was stopped, since the settings or the rules have changed.");
  });
}
