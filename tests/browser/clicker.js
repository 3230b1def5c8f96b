/**
 * Runs in the page: uses visible controls at random, a frame apart, and says how many it used.
 * @param {{seed: number, count: number}} options
 */
export async function clickAtRandom({ seed, count }) {
  let state = seed;
  /** @template T @param {T[]} items */
  const pick = (items) => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
  HTMLAnchorElement.prototype.click = () => {};
  const used = new Set();
  for (let turn = 0; turn < count; turn++) {
    const controls = [...document.querySelectorAll("button, summary, select, input:not([type=file])")];
    const control = pick(controls.filter((control) => control.checkVisibility()));
    used.add(control);
    if (control instanceof HTMLSelectElement)
      control.selectedIndex = pick([...Array(control.length).keys()]) ?? -1;
    else if (control instanceof HTMLInputElement && ["text", "range"].includes(control.type))
      control.value = pick(["", "0", "1", "7", "0.5", "-1", "3,4", "x=y", "1e99"]) ?? "";
    else if (control instanceof HTMLElement) control.click();
    if (control?.matches("select, [type=range], input:not([type])")) {
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    }
    await new Promise(requestAnimationFrame);
  }
  return used.size;
}
