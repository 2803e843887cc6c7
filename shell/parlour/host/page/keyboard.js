// Who gets the keys: the browser, the terminal, or a phone's on-screen keyboard.

import { geometry } from "./terminal.js";
import { inside } from "./touch.js";

const BROWSER_KEYS = /^(F5|F6|F11|F12)$/;
const BROWSER_CONTROL_KEYS = /^(Key[CFLNRTVW]|Digit\d|Minus|Equal|Numpad.*|Tab|Page.*|Insert)$/;
const NAMED = { Enter: "\r", Escape: "\x1b", Tab: "\t", ArrowUp: "\x1b[A", ArrowDown: "\x1b[B", ArrowRight: "\x1b[C", ArrowLeft: "\x1b[D" };

// A letter counts by its label where that is Latin, and otherwise by its place.
export const codeOf = (event) => (/^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code);

export function isForBrowser(event) {
  if (BROWSER_KEYS.test(event.key) || event.metaKey) return true;
  if (event.altKey) return /^Arrow(Left|Right)$/.test(event.key); // Ctrl and Alt together are AltGr.
  return event.ctrlKey && (event.shiftKey || BROWSER_CONTROL_KEYS.test(codeOf(event)));
}

// A phone's keyboard rewrites whole words as it goes, which a terminal cannot follow. So it types
// into an unseen input, which has the focus only while the app's text field does.
export class Keyboard {
  #terminal; #type; #input = document.getElementById("typing"); #sent = []; #field = null;
  #touch = matchMedia("(pointer: coarse)").matches;

  constructor(terminal, type) {
    this.#terminal = terminal;
    this.#type = type;
    terminal.attachCustomKeyEventHandler((event) => !isForBrowser(event));
    addEventListener("pointerdown", (event) => (this.#touch = event.pointerType === "touch"), true);
    this.#input.addEventListener("input", () => this.#sendChange());
    this.#input.addEventListener("keydown", (event) => {
      const keys = event.key === "Backspace" && !this.#input.value ? "\x7f" : NAMED[event.key];
      if (!keys || event.isComposing || isForBrowser(event)) return;
      event.preventDefault();
      this.#clear();
      type(keys);
    });
  }

  // `field` is the app's focused text field, as its region and then its number; or null.
  follow(field) {
    const same = field?.[4] === this.#field?.[4];
    this.#field = field;
    if (field) {
      const { top, height } = geometry(this.#terminal);
      this.#input.style.top = `${top + field[1] * height}px`; // The phone keeps it in view.
    }
    if (same) return;
    this.#clear();
    this.focus();
  }

  // Some phones raise their keyboard only during a tap, and it may have been put away.
  tapped(cell) {
    if (!inside(this.#field, cell)) return;
    this.#input.blur();
    this.#clear();
    this.focus();
  }

  focus() {
    this.#terminal.textarea.inputMode = this.#touch ? "none" : "text";
    (this.#field && this.#touch ? this.#input : this.#terminal).focus();
  }

  #clear() {
    this.#input.value = "";
    this.#sent = [];
  }

  #sendChange() {
    const now = [...this.#input.value];
    let same = 0;
    while (same < now.length && now[same] === this.#sent[same]) same++;
    this.#type("\x7f".repeat(this.#sent.length - same) + now.slice(same).join(""));
    this.#sent = now;
  }
}
