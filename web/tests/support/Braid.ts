import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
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

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async remove(): Promise<void> {
    await this.stop("SIGKILL");
    await rm(this.data, { recursive: true, force: true });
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
