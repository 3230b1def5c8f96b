import puppeteer from "puppeteer-core";
import { browserPath } from "../../scripts/browsers.js";
import { test } from "./fixtures.js";
import { expectTheJourney, expectTheSameBits } from "./journey.js";

test("Firefox makes the main journey, and gives the command line's bits", async ({ site }) => {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: browserPath("firefox"),
    timeout: 120_000,
  });
  try {
    const page = await browser.newPage();
    const evaluate = (work, argument) => page.evaluate(work, argument);
    await expectTheJourney(site, (url) => page.goto(url), evaluate);
    await expectTheSameBits(evaluate);
  } finally {
    await browser.close();
  }
});
