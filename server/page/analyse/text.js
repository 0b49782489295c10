// A short text is in the URL, so that a link carries it. A long one is in this tab's storage.

const EXAMPLE = "Maya sold her bakery since the rent had doubled. Although her friends warned her, she bought an old boat and sailed south. " +
  "She has written every day since she set off.";
const LONGEST_IN_URL = 2000;
const ITEM = "evoke.text";

let long = sessionStorage.getItem(ITEM) ?? "";

export const textOf = (state) => (state.long ? long : state.text ?? EXAMPLE);

/** Returns the change of state that stands for a text. */
export function keepText(text) {
  if (text.length <= LONGEST_IN_URL) return { text, long: null };
  long = text;
  try {
    sessionStorage.setItem(ITEM, text);
  } catch {
    sessionStorage.removeItem(ITEM); // it is past the browser's quota, and lasts only until a reload
  }
  return { text: null, long: true };
}
