/**
 * @param {string} name
 * @returns {string}
 */
export function initials(name) {
  throw new Error(`The initials of ${name} are yours to find.`);
}
