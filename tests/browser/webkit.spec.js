import { spawn } from "node:child_process";
import { expect, test } from "./fixtures.js";
import { expectTheJourney, expectTheSameBits } from "./journey.js";

const PORT = 4745;

async function command(path, body, method = "POST") {
  const response = await fetch(`http://127.0.0.1:${PORT}/${path}`, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(value.message);
  return value;
}

test("WebKitGTK makes the main journey, and gives the command line's bits", async ({ site }) => {
  const driver = spawn("WebKitWebDriver", [`--port=${PORT}`], { stdio: "ignore" });
  let browser;
  try {
    await expect(() => command("status", undefined, "GET")).toPass();
    browser = `session/${(await command("session", { capabilities: {} })).sessionId}`;
    const evaluate = (work, argument) =>
      command(`${browser}/execute/sync`, {
        script: `return (${work})(arguments[0])`,
        args: [argument ?? null],
      });
    await expectTheJourney(site, (url) => command(`${browser}/url`, { url }), evaluate);
    await expectTheSameBits(evaluate);
  } finally {
    if (browser) await command(browser, undefined, "DELETE");
    driver.kill();
  }
});
