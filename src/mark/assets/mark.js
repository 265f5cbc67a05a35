// The server draws every page. This sends its forms, swaps pages in, and presses buttons for keys.

/** @typedef {{ go: string | null, notice: string, html: string | null }} Reply */

const root = document.documentElement;
// A cookie, since each start of the server takes a new port and so has new storage.
root.classList.toggle("anonymous", document.cookie.includes("judge-names=hidden"));

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const isBusy = () => root.ariaBusy === "true";

/** Keys that came during a request. Each is meant for the page that the last one leads to. */
const waiting = /** @type {KeyboardEvent[]} */ ([]);

/** Whether that request runs a copy, whose dialog can be used meanwhile. */
let isTrying = false;

/** @param {() => Promise<string | void>} work Returns what to tell the marker. */
async function run(work, isTrial = false) {
  if (isBusy()) return tell("Not done, as the page was still busy. Try again.", true);
  [root.ariaBusy, isTrying] = ["true", isTrial];
  try {
    tell((await work()) ?? "", false);
  } catch (error) {
    const isGone = error instanceof TypeError;
    const message = isGone ? "Not saved: `judge mark` has stopped. Start it again." : /** @type {Error} */ (error).message;
    const dropped = waiting.splice(0).length;
    tell(message + (dropped ? ` (The keys that you pressed since, ${dropped} in all, were not used.)` : ""), true);
  }
  root.ariaBusy = "false";
  while (waiting.length > 0 && !isBusy()) replay(/** @type {KeyboardEvent} */ (waiting.shift()));
}

/** @param {string} message @param {boolean} isError */
function tell(message, isError) {
  const notice = document.createElement("p");
  Object.assign(notice, { id: "notice", role: "status", textContent: message });
  notice.classList.toggle("error", isError);
  byId("notice")?.remove();
  (document.querySelector("dialog[open]") ?? document.body).append(notice);
}

/** @param {string} address @param {RequestInit} [options] */
async function ask(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {string} address */
async function show(address) {
  const html = await (await ask(address)).text();
  const page = new DOMParser().parseFromString(html, "text/html").getElementById("page");
  if (!page) return;
  const old = byId("page");
  const isSame = page.dataset.address === old.dataset.address;
  const focused = document.activeElement?.id;
  const panes = [...old.querySelectorAll("main, aside")].map((pane) => pane.scrollTop);
  old.replaceWith(page);
  if (!isSame) history.pushState(null, "", page.dataset.address ?? ".");
  settle();
  if (isSame) {
    page.querySelectorAll("main, aside").forEach((pane, at) => (pane.scrollTop = panes[at]));
    if (focused) byId(focused)?.focus();
  } else {
    scrollTo(0, 0);
  }
}

/** Students put their names in those of their files, which any message may quote. @param {Element} part */
function hideFileNames(part) {
  const paths = [...new Set(/** @type {string[]} */ (JSON.parse(byId("page").dataset.files ?? "[]")))];
  const names = paths.flatMap((path, at) => [path, path.replace(/.*\//, "")].map((name) => ({ name, at })));
  const known = names.filter(({ name }) => name.includes(".") || name.length > 5);
  if (known.length === 0) return;
  known.sort((a, b) => b.name.length - a.name.length);
  const pattern = new RegExp(known.map(({ name }) => name.replace(/\W/g, "\\$&")).join("|"), "g");
  const alias = (/** @type {string} */ found) => `File ${(known.find(({ name }) => name === found)?.at ?? 0) + 1}`;
  const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    // What is edited must come back as it was.
    if (text.parentElement?.closest("textarea, .written")) continue;
    text.nodeValue = (text.nodeValue ?? "").replace(pattern, alias);
  }
}

/** Readies a page that has just come. */
function settle() {
  history.replaceState(null, "", byId("page").dataset.address ?? ".");
  byId("names").ariaPressed = String(root.classList.contains("anonymous"));
  if (root.classList.contains("anonymous")) hideFileNames(byId("page"));
  byId("page").classList.add("ready");
  const open = /** @type {HTMLElement | null} */ (document.querySelector("nav [aria-current]"));
  const outline = open?.parentElement;
  if (open && outline) outline.scrollTop = open.offsetTop - outline.clientHeight / 2;
  document.querySelector("main")?.focus({ preventScroll: true });
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} button */
async function send(form, button) {
  const { address, fingerprint } = byId("page").dataset;
  const fields = Object.fromEntries(new FormData(form, button));
  const body = JSON.stringify({ address, fingerprint, scope: button?.dataset.scope, ...fields });
  const response = await ask(form.dataset.to ?? "", { method: "POST", body });
  const reply = /** @type {Reply} */ (await response.json());
  if (reply.html === null) {
    await show(reply.go ?? address ?? ".");
    return reply.notice;
  }
  trialOf(form).innerHTML = reply.html;
  if (root.classList.contains("anonymous")) hideFileNames(trialOf(form));
  /** @type {HTMLElement | null} */ (trialOf(form).querySelector("[name=deduction]"))?.focus();
}

/** Where the dialog around `part` shows how a copy did. @param {Element} part */
const trialOf = (part) => /** @type {Element} */ (part.closest("dialog")?.querySelector(".trial"));

/** @param {string} name */
const commentField = (name) =>
  /** @type {HTMLInputElement} */ (document.querySelector(`#comment [name=${name}]`));

function recallComment() {
  const comment = byId(`comment-${commentField("file").value}-${commentField("line").value}`);
  commentField("text").value = comment?.textContent ?? "";
}

/** @param {HTMLElement} button */
function openDialog({ dataset: { opens = "", file = "0", line } }) {
  /** @type {HTMLDialogElement} */ (byId(opens)).showModal();
  /** @type {HTMLFormElement | null} */ (byId(opens).querySelector("[data-automatic]"))?.requestSubmit();
  // What is typed replaces what the field holds.
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
  if (!line) return;
  commentField("file").value = file;
  commentField("line").value = line;
  recallComment();
  commentField("text").focus();
}

addEventListener("DOMContentLoaded", settle);
addEventListener("popstate", () => location.reload());

addEventListener("submit", (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  run(() => send(form, event.submitter), form.matches("[data-to=try], [data-to=fix]"));
});

addEventListener("input", ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  if (field.matches("#comment :not([name=text])")) recallComment();
  // A score must not be counted for another text than the one that earned it.
  if (field.matches("#correct textarea")) trialOf(field).replaceChildren();
});

addEventListener("click", (event) => {
  const control = /** @type {Element} */ (event.target).closest("a, button");
  if (!(control instanceof HTMLElement)) return;
  if (control.dataset.opens) {
    openDialog(control);
  } else if (control.matches(".close")) {
    control.closest("dialog")?.close();
  } else if (control.id === "names") {
    const names = root.classList.toggle("anonymous") ? "hidden" : "shown";
    document.cookie = `judge-names=${names}; path=/; max-age=31536000; samesite=strict`;
    run(() => show(location.href));
  } else if (control instanceof HTMLAnchorElement && !control.target && !event.ctrlKey) {
    event.preventDefault();
    run(() => show(control.href));
  }
});

/** Does what the page makes of a key. @param {KeyboardEvent} event Returns whether that was anything. */
function press(event) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  if (event.key === "Enter" && event.ctrlKey) {
    focused.closest("form")?.requestSubmit();
    return true;
  }
  if (document.querySelector("dialog[open]")) return false;
  if (event.key === "Escape") focused.blur();
  if (focused.matches("input, textarea, select") || event.ctrlKey || event.altKey || event.metaKey) return false;
  // Shift turns a digit into another sign on every layout.
  const key = event.code.startsWith("Digit") ? event.code.slice(5) : event.key.toLowerCase();
  const control = document.querySelector(`[data-key=${CSS.escape((event.shiftKey ? "Shift+" : "") + key)}]`);
  if (control instanceof HTMLInputElement) {
    control.focus();
    control.select();
  } else if (control instanceof HTMLElement && (!event.repeat || control.matches("a:not([target])"))) {
    control.click();
  }
  return control !== null;
}

/** Does for a key that has waited what the browser would have done. @param {KeyboardEvent} event */
function replay(event) {
  if (press(event)) return;
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));
  if (event.key === "Escape") {
    dialog?.close();
  } else if (event.key === "Tab") {
    const controls = /** @type {HTMLElement[]} */ ([...(dialog ?? document).querySelectorAll("a, button, input, select, textarea, main")]);
    const stops = controls.filter((stop) => stop === focused || (stop.tabIndex >= 0 && stop.offsetParent));
    const next = stops[stops.indexOf(focused) + (event.shiftKey ? -1 : 1)];
    next?.focus();
    if (next instanceof HTMLInputElement) next.select();
  } else if (event.key === "Enter" && !focused.matches("textarea")) {
    (focused instanceof HTMLInputElement ? focused.form?.querySelector("button") : focused)?.click();
  } else if (event.key === "Backspace") {
    document.execCommand("delete");
  } else if (event.key.length === 1 || event.key === "Enter") {
    document.execCommand("insertText", false, event.key === "Enter" ? "\n" : event.key);
  }
}

addEventListener("keydown", (event) => {
  const isEditing = event.key.length === 1 || ["Enter", "Tab", "Escape", "Backspace"].includes(event.key);
  const isBrowsers = event.altKey || event.metaKey || (event.ctrlKey && event.key !== "Enter");
  if (isBusy() && isEditing && !isBrowsers && !(isTrying && document.querySelector("dialog[open]"))) {
    event.preventDefault();
    // A key that is held down would run on long after it is let go.
    if (!event.repeat) waiting.push(event);
  } else if (press(event)) {
    event.preventDefault();
  }
});
