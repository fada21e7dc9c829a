// The page's elements. Whatever comes from a file is only ever set as text.

export function element<T extends HTMLElement>(id: string, kind: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

let fading = 0;

export function say(text: string): void {
  const message = element("message", HTMLElement);
  message.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (message.textContent = ""), 4000 + 40 * text.length);
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function titled(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** Fills a group with buttons, of which one at a time is pressed. */
export function choices(id: string, names: string[], choose: (name: string) => void) {
  const buttons = names.map((name) => {
    const button = document.createElement("button");
    button.textContent = titled(name);
    button.onclick = () => {
      for (const each of buttons) each.ariaPressed = String(each === button);
      choose(name);
    };
    return button;
  });
  element(id, HTMLElement).replaceChildren(...buttons);
  return buttons;
}
