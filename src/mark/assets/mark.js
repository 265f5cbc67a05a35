// The server draws every page. This sends its forms, swaps pages in, and presses buttons for keys.

/** @typedef {{ go: string | null, notice: string, html: string | null }} Reply */

const root = document.documentElement;
root.classList.toggle("anonymous", localStorage.getItem("anonymous") === "true");

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Whether a request is under way. Keys wait for it, or they would act on the wrong student. */
const isBusy = () => root.ariaBusy === "true";

/** @param {() => Promise<string | void>} work Returns what to tell the marker. */
async function run(work) {
  if (isBusy()) return;
  root.ariaBusy = "true";
  try {
    tell((await work()) ?? "", false);
  } catch (error) {
    const isGone = error instanceof TypeError;
    const message = /** @type {Error} */ (error).message;
    tell(isGone ? "Not saved: `judge mark` has stopped. Start it again." : message, true);
  } finally {
    root.ariaBusy = "false";
  }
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

/** Readies a page that has just come. */
function settle() {
  history.replaceState(null, "", byId("page").dataset.address ?? ".");
  byId("names").ariaPressed = String(root.classList.contains("anonymous"));
  const open = /** @type {HTMLElement | null} */ (document.querySelector("nav [aria-current]"));
  const outline = open?.parentElement;
  if (open && outline) outline.scrollTop = open.offsetTop - outline.clientHeight / 2;
  document.querySelector("main")?.focus({ preventScroll: true });
}

/** @param {HTMLFormElement} form @param {HTMLElement | null} button */
async function send(form, button) {
  const shown = byId("page").dataset;
  const body = JSON.stringify({ ...shown, ...Object.fromEntries(new FormData(form, button)) });
  const response = await ask(form.dataset.to ?? "", { method: "POST", body });
  const reply = /** @type {Reply} */ (await response.json());
  if (reply.html === null) {
    await show(reply.go ?? shown.address ?? ".");
    return reply.notice;
  }
  trialOf(form).innerHTML = reply.html;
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
  run(() => send(/** @type {HTMLFormElement} */ (event.target), event.submitter));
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
    control.ariaPressed = String(root.classList.toggle("anonymous"));
    localStorage.setItem("anonymous", control.ariaPressed);
  } else if (control instanceof HTMLAnchorElement && !control.target && !event.ctrlKey) {
    event.preventDefault();
    run(() => show(control.href));
  }
});

addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.key === "Enter" && event.ctrlKey) return target.closest("form")?.requestSubmit();
  if (event.key === "Escape" && !target.closest("dialog")) return target.blur();
  const isTyping = target.matches("input, textarea, select") || document.querySelector("dialog[open]");
  if (isTyping || isBusy() || event.ctrlKey || event.altKey || event.metaKey) return;
  // Shift turns a digit into another sign on every layout.
  const key = event.code.startsWith("Digit") ? event.code.slice(5) : event.key.toLowerCase();
  const name = CSS.escape((event.shiftKey ? "Shift+" : "") + key);
  const control = document.querySelector(`[data-key=${name}]`);
  if (!(control instanceof HTMLElement)) return;
  event.preventDefault();
  if (control instanceof HTMLInputElement) {
    control.focus();
    control.select();
  } else if (!event.repeat || (control instanceof HTMLAnchorElement && !control.target)) {
    control.click();
  }
});
