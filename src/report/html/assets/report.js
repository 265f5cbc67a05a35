// Sorts and searches the table of students, and opens a student's detail.

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

const headers = [...find("#students thead tr", HTMLTableRowElement).cells];
const roster = find("#students tbody", HTMLTableSectionElement);
const search = find("#search", HTMLInputElement);
const dialog = find("#student", HTMLDialogElement);
const previous = find("#previous", HTMLButtonElement);
const next = find("#next", HTMLButtonElement);
const closeButton = find("#close", HTMLButtonElement);

/** In the order of the results, which `data-student` counts and which breaks ties in a sort. */
const rows = [...roster.rows];
const collator = new Intl.Collator(undefined, { numeric: true });
let opened = 0;

/** Blind to case and accents, so that "zoe" finds "Zoë" and "lukasz" finds "Łukasz". */
const loose = new Intl.Collator("en", { sensitivity: "base" });

/** @param {string | null} text */
function words(text) {
  return (text ?? "").normalize("NFC").match(/[\p{L}\p{M}\p{N}+#]+/gu) ?? [];
}

/**
 * How well a row fits a typed word: 2 for a whole word of the name or id, 1 for the start of one,
 * for a part of a name that has its words run together, or for a whole word of the other cells, and 0 for neither.
 * @param {HTMLTableRowElement} row
 * @param {string} typed
 */
function fit(row, typed) {
  const [named, ...others] = [...row.cells].map((cell) => words(cell.textContent));
  const isTyped = (/** @type {string} */ word) => loose.compare(word, typed) === 0;
  if (named.some(isTyped)) return 2;
  // One letter may stand for two, as ß does for ss.
  const starts = named.flatMap((word) => [word.slice(0, typed.length), word.slice(0, typed.length - 1)]);
  // Canvas writes `chencleo` for Cleo Chen.
  const joined = /^\p{Ll}+$/u.test(row.querySelector("button")?.textContent ?? "") ? (named[0] ?? "") : "";
  const parts = [...joined].map((_, at) => joined.slice(at, at + typed.length));
  return [...starts, ...parts, ...others.flat()].some(isTyped) ? 1 : 0;
}

/**
 * The fit of the typed word that fits worst.
 * @param {HTMLTableRowElement} row
 */
function searchFit(row) {
  return Math.min(2, ...words(search.value).map((typed) => fit(row, typed)));
}

function filter() {
  for (const row of rows) row.hidden = searchFit(row) === 0;
  const shown = shownRows().length;
  find("#shown", HTMLElement).textContent = search.value ? `${shown} of ${rows.length} match` : "";
}

function shownRows() {
  return [...roster.rows].filter((row) => !row.hidden);
}

/**
 * @param {HTMLTableCellElement} a
 * @param {HTMLTableCellElement} b
 */
function compare(a, b) {
  if (a.dataset.score) return Number(a.dataset.score) - Number(b.dataset.score);
  return collator.compare(a.textContent ?? "", b.textContent ?? "");
}

/**
 * @param {HTMLTableCellElement} header
 * @param {number} sign 1 for ascending, and -1 for descending.
 */
function sortBy(header, sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1) {
  for (const other of headers) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const column = header.cellIndex;
  roster.append(...[...rows].sort((a, b) => sign * compare(a.cells[column], b.cells[column])));
  find(".roster", HTMLElement).scrollTop = 0;
}

/**
 * The student before or after the open one, in the table as it is now sorted and searched.
 * @param {number} step
 * @returns {HTMLTableRowElement | undefined}
 */
function neighbour(step) {
  const shown = shownRows();
  return shown[shown.indexOf(rows[opened]) + step];
}

/** @param {Element | null | undefined} opener An element with `data-student`. */
function openStudent(opener) {
  if (!(opener instanceof HTMLElement)) return;
  opened = Number(opener.dataset.student);
  find("#detail", HTMLElement).innerHTML = find(`#student-${opened}`, HTMLScriptElement).text;
  previous.disabled = !neighbour(-1);
  next.disabled = !neighbour(1);
  if (!dialog.open) dialog.showModal();
  // A button that has just been disabled can no longer hold the focus.
  if (!dialog.querySelector(":focus:enabled")) closeButton.focus();
  dialog.scrollTop = 0;
}

/** Keeps the table's state in the browser's history, so that Back returns to it. */
function remember() {
  const sorted = headers.find((header) => header.hasAttribute("aria-sort"));
  const sign = sorted?.getAttribute("aria-sort") === "ascending" ? 1 : -1;
  // By id, since a new grading may give the student another place.
  const student = dialog.open ? rows[opened].dataset.id : undefined;
  history.replaceState({ column: sorted?.cellIndex, sign, typed: search.value, student }, "");
}

function restore() {
  const { column, sign, typed = "", student } = history.state ?? {};
  if (headers[column]) sortBy(headers[column], sign);
  search.value = typed;
  filter();
  openStudent(rows.find((row) => row.dataset.id === student));
}

for (const header of headers) header.addEventListener("click", () => sortBy(header));
search.addEventListener("input", filter);
search.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  // Otherwise the same key press would reach the dialog's Close button.
  event.preventDefault();
  openStudent(shownRows().find((row) => searchFit(row) === 2) ?? shownRows()[0]);
});
find("main", HTMLElement).addEventListener("click", ({ target }) => {
  if (target instanceof Element) openStudent(target.closest("[data-student]"));
});
previous.addEventListener("click", () => openStudent(neighbour(-1)));
next.addEventListener("click", () => openStudent(neighbour(1)));
closeButton.addEventListener("click", () => dialog.close());
dialog.addEventListener("click", (event) => {
  const onBackdrop = event.target === dialog && event.offsetX < 0;
  if (onBackdrop) dialog.close();
});
// Each of these reaches the page after the handlers above have done their work.
for (const type of ["click", "change"]) document.addEventListener(type, remember);
dialog.addEventListener("close", remember);
restore();
