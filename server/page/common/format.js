export const number = new Intl.NumberFormat("en").format;

export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** Rounding never turns some into none, or nearly all into all. */
export function percent(share) {
  if (share > 0 && share < 0.005) return "<1%";
  return share < 1 && share >= 0.995 ? ">99%" : `${Math.round(100 * share)}%`;
}

export function bytes(n) {
  return n < 1e6 ? `${number(Math.ceil(n / 1e3))} kB` : `${(n / 1e6).toFixed(1)} MB`;
}

/** The server's messages start in lower case, sometimes with a name that must stay as it is. */
export const capitalise = (message) => message.replace(/^[a-z]+(?=:? )/, (word) => word[0].toUpperCase() + word.slice(1));

/** Returns a function that cuts a text at the API's offsets, which count code points and not UTF-16 units. */
export function slicer(text) {
  const points = Array.from(text);
  return (start, end) => points.slice(start, end).join("");
}
