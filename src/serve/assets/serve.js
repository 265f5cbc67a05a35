// The server draws every page, and each works without this. It sends uploads without losing what
// was typed, swaps in the parts that have changed, and keeps the clock running.

/** What each part last came as, so that one that has not changed keeps its scroll and selection. */
const drawn = new Map([...document.querySelectorAll("[data-news]")].map((part) => [part.id, part.innerHTML]));
const link = document.body.dataset.link ?? location.pathname;
let timer = 0;
/** Counts requests, so that a slow reply cannot replace a newer one. */
let asked = 0;
let shown = 0;
/** The deadline by this machine's clock, which need not agree with the server's. */
let deadline = 0;

/** @param {string} html @param {number} turn */
function show(html, turn) {
  if (turn < shown) return;
  shown = turn;
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const part of page.querySelectorAll("[data-news]")) {
    const old = document.getElementById(part.id);
    if (old && drawn.get(part.id) !== part.innerHTML) old.innerHTML = part.innerHTML;
    drawn.set(part.id, part.innerHTML);
  }
  settle(page);
}

/** @param {Document} page As the server has just drawn it. */
function settle(page) {
  deadline = Date.now() + 1000 * Number(page.getElementById("time-left")?.dataset.seconds ?? 0);
  askAfter(Number(page.body.dataset.nextNews));
}

/** @param {number} milliseconds */
function askAfter(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(askForNews, milliseconds);
}

async function askForNews() {
  const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));
  const turn = ++asked;
  askAfter(10000);
  try {
    const response = await fetch(`${link}?news`);
    offline.hidden = response.ok;
    if (response.ok) show(await response.text(), turn);
  } catch {
    offline.hidden = false;
  }
}

/** @param {HTMLFormElement} form */
async function handIn(form) {
  const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
  const notice = /** @type {HTMLElement} */ (form.closest("section")?.querySelector(".notice"));
  /** @param {string} textContent @param {string} tone */
  const tell = (textContent, tone) => Object.assign(notice, { textContent, className: `notice ${tone}` });
  button.disabled = true;
  tell("Sending…", "faint");
  try {
    const body = new FormData(form);
    const response = await fetch(form.action, { method: "POST", body, headers: { accept: "text/html" } });
    const text = await response.text();
    if (!response.ok) return void tell(text, "bad");
    tell("Stored.", "good");
    show(text, ++asked);
    // A browser would send a file as it was when it was chosen, or refuse once it has changed.
    if (form.querySelector("[type=file]")) form.reset();
  } catch {
    tell("The judge did not answer, so this may not be stored. Choose the file again, and hand it in.", "bad");
  } finally {
    button.disabled = false;
  }
}

function tick() {
  const clock = document.getElementById("time-left");
  const seconds = Math.ceil((deadline - Date.now()) / 1000);
  const [minute, second] = [(seconds / 60) % 60, seconds % 60].map((part) => `${Math.floor(part)}`.padStart(2, "0"));
  if (clock) clock.textContent = seconds > 0 ? `${Math.floor(seconds / 3600)}:${minute}:${second} left` : "Time is up";
}

for (const form of document.querySelectorAll("form")) {
  if (!form.closest("[data-problem]")) continue;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handIn(form);
  });
}
settle(document);
setInterval(tick, 500);
