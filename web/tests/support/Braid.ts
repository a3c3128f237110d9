import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { CanvasSummary } from "../../src/api/canvases";
import type { RuleSummary } from "../../src/operate/api/rules";
import { BRAID, WEB } from "./programs";

const LISTENING = /listening on (\S+), with httppush on (\S+) and/;

/** `braid serve` as a process, on free ports and with a data folder of its own. */
export class Braid {
  url = "";
  pushUrl = "";
  /** Its standard error, and what rules have sent to the `log` action. */
  log = "";
  output = "";
  /** Whether the test has stopped it, after which the browser's failures to reach it are no fault. */
  hasBeenStopped = false;
  private process: ChildProcess | undefined;

  private constructor(
    readonly data: string,
    readonly token: string | undefined,
  ) {}

  static async create(token: string | undefined): Promise<Braid> {
    return new Braid(await mkdtemp(join(tmpdir(), "braid-")), token);
  }

  /** After a stop, it takes the same ports again. */
  async start(): Promise<void> {
    const portOf = (url: string) => (url === "" ? "0" : new URL(url).port);
    const options = ["--port", portOf(this.url), "--push-port", portOf(this.pushUrl), "--data", this.data];
    const server = spawn(BRAID, ["serve", ...options], {
      env: { BRAID_CLASSPATH: join(WEB, "target/classes"), ...process.env, BRAID_TOKEN: this.token },
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.process = server;
    const logStart = this.log.length;
    server.stdout.setEncoding("utf8").on("data", (text: string) => (this.output += text));
    await new Promise<void>((resolve, reject) => {
      server.stderr.setEncoding("utf8").on("data", (text: string) => {
        this.log += text;
        const [, url, pushUrl] = LISTENING.exec(this.log.slice(logStart)) ?? [];
        if (url && pushUrl) {
          this.url = url;
          this.pushUrl = pushUrl;
          resolve();
        }
      });
      server.on("error", reject).on("close", () => reject(new Error(`The server did not start:\n${this.log}`)));
    });
  }

  /** `SIGKILL` is a crash. */
  async stop(signal: "SIGTERM" | "SIGKILL" = "SIGTERM"): Promise<void> {
    this.hasBeenStopped = true;
    const server = this.process;
    if (server?.exitCode === null && server.signalCode === null && server.kill(signal)) {
      await once(server, "exit");
    }
  }

  async remove(): Promise<void> {
    await this.stop("SIGKILL");
    await rm(this.data, { recursive: true, force: true });
  }

  /** Removes whatever a test has left: canvases, rules, streams and files. */
  async clear(): Promise<void> {
    for (const { id, deployment } of await this.api<CanvasSummary[]>("GET", "/canvases")) {
      if (deployment?.state === "running") {
        await this.api("POST", `/runs/${deployment.id}/stop`);
      }
      await this.api("DELETE", `/canvases/${id}`);
    }
    for (const { id } of await this.api<RuleSummary[]>("GET", "/rules")) {
      await this.api("DELETE", `/rules/${id}`);
    }
    for (const collection of ["/streams", "/tables"]) {
      for (const name of await this.api<string[]>("GET", collection)) {
        await this.api("DELETE", `${collection}/${name}`);
      }
    }
    const files = (await readdir(this.data)).filter((name) => name !== ".braid");
    await Promise.all(files.map((name) => rm(join(this.data, name), { recursive: true })));
    this.log = "";
    this.output = "";
  }

  async damageCheckpoints(): Promise<void> {
    const state = join(this.data, ".braid/state");
    const checkpoints = (await readdir(state, { recursive: true })).filter((file) => /checkpoint-\d+$/.test(file));
    await Promise.all(checkpoints.map((file) => writeFile(join(state, file), "torn")));
  }

  /** Calls the REST API, which must agree. A body that is not text or bytes is sent as JSON, and JSON comes back parsed. */
  async api<Reply = unknown>(method: string, path: string, body?: unknown): Promise<Reply> {
    return (await this.send(method, this.url + path, body)) as Reply;
  }

  /** Posts a record, or an array of them, to an `httppush` path that something is reading. */
  async push(path: string, records: unknown): Promise<void> {
    await this.send("POST", this.pushUrl + path, records);
  }

  private async send(method: string, url: string, body: unknown): Promise<unknown> {
    const response = await fetch(url, {
      method,
      headers: this.token === undefined ? {} : { Authorization: `Bearer ${this.token}` },
      body: body instanceof Uint8Array ? new Uint8Array(body) : typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) {
      throw new Error(`${method} ${url} gave ${response.status}: ${text}`);
    }
    return response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : text;
  }
}
