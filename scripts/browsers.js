// Finds the browsers for tests and benchmarks. Run with a browser's name, it prints the path.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";

/** @param {string[]} names */
const onPath = (names) =>
  names.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));

const PLACES = {
  chromium: () => [
    process.env.CHROMIUM,
    ...onPath(["chromium", "chromium-browser", "google-chrome"]),
    chromium.executablePath(),
  ],
  firefox: () => [
    process.env.FIREFOX,
    ...onPath(["firefox-esr", "firefox"]),
    "/Applications/Firefox.app/Contents/MacOS/firefox",
  ],
};

/** @param {keyof typeof PLACES} name */
export function browserPath(name) {
  const path = PLACES[name]().find((path) => path && existsSync(path));
  if (!path) throw new Error(`${name} is missing: install it, or set ${name.toUpperCase()} to its path`);
  return path;
}

export const chromiumOptions = () => ({ executablePath: browserPath("chromium"), args: ["--disable-quic"] });

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log(browserPath(process.argv[2] === "firefox" ? "firefox" : "chromium"));
}
