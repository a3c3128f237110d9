import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { Braid } from "./Braid";

export { expect };

/** As `expect.poll`, whose own pauses grow to a second and so outlast most of what is waited for. */
export function eventually<Value>(read: () => Value | Promise<Value>) {
  return expect.poll(read, { intervals: [50] });
}

/** Chromium logs every refused request as an error, even one that the page handles. */
const refusal = (status: number) => new RegExp(`^Failed to load resource: .* status of ${status}\\b`);
const UNREACHABLE = /^Failed to load resource: net::ERR_/;

class ConsoleErrors {
  readonly seen: string[] = [];
  private readonly allowed: RegExp[] = [];

  /** Declares an error that the test provokes: a reply's status, or the message. */
  allow(error: number | RegExp): void {
    this.allowed.push(typeof error === "number" ? refusal(error) : error);
  }

  unexpected(): string[] {
    return this.seen.filter((message) => !this.allowed.some((pattern) => pattern.test(message)));
  }
}

/** For a page that needs no server. Any console error, uncaught exception or breach of the policy fails the test. */
export const pageTest = base.extend<{ consoleErrors: ConsoleErrors }>({
  consoleErrors: [
    async ({ context }, run) => {
      const errors = new ConsoleErrors();
      context.on("console", (message) => {
        if (message.type() === "error") {
          errors.seen.push(`${message.text()} (${message.location().url})`);
        }
      });
      context.on("weberror", (failure) => errors.seen.push(failure.error().stack ?? String(failure.error())));
      await context.addInitScript(() =>
        addEventListener("securitypolicyviolation", (breach) =>
          console.error(`The content security policy's ${breach.violatedDirective} refused ${breach.blockedURI}`),
        ),
      );
      await run(errors);
      expect(errors.unexpected(), "console errors").toEqual([]);
    },
    { auto: true },
  ],
});

/**
 * Each test has an empty server to itself, at which `page.goto("/")` arrives. `test.use({ token })` gives it a token.
 * A new Java process takes seconds to warm up, so a test that passes leaves its server to the worker's next.
 */
export const test = pageTest.extend<{ token: string | undefined; braid: Braid }, { spareServers: Braid[] }>({
  token: [undefined, { option: true }],
  spareServers: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, run) => {
      const servers: Braid[] = [];
      await run(servers);
      await Promise.all(servers.map((server) => server.remove()));
    },
    { scope: "worker" },
  ],
  braid: [
    async ({ token, spareServers }, run, testInfo) => {
      const spare = token === undefined ? spareServers.pop() : undefined;
      const braid = spare ?? (await Braid.create(token));
      try {
        if (!spare) {
          await braid.start();
        }
        await run(braid);
        if (testInfo.status !== testInfo.expectedStatus) {
          await testInfo.attach("server log", { body: braid.log });
        } else if (token === undefined && !braid.hasBeenStopped) {
          await braid.clear();
          spareServers.push(braid);
        }
      } finally {
        if (!spareServers.includes(braid)) {
          await braid.remove();
        }
      }
    },
    // The first start may have to build Braid.
    { timeout: 600_000 },
  ],
  baseURL: ({ braid }, run) => run(braid.url),
  page: async ({ page, braid, consoleErrors }, run) => {
    await run(page);
    if (braid.token !== undefined) {
      consoleErrors.allow(401);
    }
    if (braid.hasBeenStopped) {
      consoleErrors.allow(UNREACHABLE);
    }
  },
});

/** Fails on what axe finds serious or critical in the page as it now stands. */
export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).analyze();
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
  expect(serious, "serious findings from axe").toEqual([]);
}
