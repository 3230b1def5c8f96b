import { chromiumOptions } from "../../scripts/browsers.js";

export default {
  timeout: 180_000,
  expect: { timeout: 60_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  outputDir: "../../test-results",
  use: {
    launchOptions: chromiumOptions(),
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    locale: "en-GB",
  },
  projects: [
    { name: "main", testIgnore: "webkit.spec.js" },
    { name: "webkit", testMatch: "webkit.spec.js" },
  ],
};
