import { defineConfig } from "@playwright/test";
import { findChromium } from "./tests/support/programs";

export default defineConfig({
  testDir: "tests",
  outputDir: "target/playwright",
  reporter: "list",
  // Each has a browser and a server, and more at once would only slow them all on a small machine.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1366, height: 768 },
    locale: "en-US",
    timezoneId: "UTC",
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: findChromium(),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    },
  },
});
