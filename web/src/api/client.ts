const TOKEN_KEY = "braid-token";

/** A refusal, or with status 0 a server that could not be reached. */
export class RequestError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function messageOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}

/** What a job that replaces another may do when the saved state does not fit it. */
export type Takeover = { drain: true } | { afresh: true };

const DRAIN_FIRST = "drain it first";

/** A page has buttons where a refusal names a request's parameters. */
function inPageWords(refusal: string): string {
  return refusal
    .replace("add ?drain=true to the request", DRAIN_FIRST)
    .replace("add ?afresh=true to the request that starts or replaces it", "start it afresh");
}

/** The way past such a refusal that loses least, of those that its message names. */
export function takeoverAfter(refusal: string): Takeover | undefined {
  if (refusal.includes(DRAIN_FIRST)) {
    return { drain: true };
  }
  return /STATE_(MISMATCH|DAMAGED)|deploy it afresh/.test(refusal) ? { afresh: true } : undefined;
}

let askForToken: () => Promise<string> = () => Promise.reject(new RequestError(401, "The server needs a token."));
let asking: Promise<void> | undefined;

/** Requests that the server refuses for want of its token wait for this, and are then sent again. */
export function whenTokenIsNeeded(ask: () => Promise<string>): void {
  askForToken = ask;
}

/** Throws a `RequestError` unless the server says yes. A body that is not a file is sent as JSON. */
export async function request(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  for (;;) {
    const token = sessionStorage.getItem(TOKEN_KEY);
    const response = await send(path, {
      method,
      headers: token === null ? {} : { Authorization: `Bearer ${token}` },
      body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
      signal,
    });
    if (response.ok) {
      return response;
    }
    if (response.status !== 401) {
      throw new RequestError(response.status, inPageWords(await refusalIn(response)));
    }
    if (token === sessionStorage.getItem(TOKEN_KEY)) {
      await (asking ??= askForToken()
        .then((given) => sessionStorage.setItem(TOKEN_KEY, given))
        .finally(() => (asking = undefined)));
    }
  }
}

export async function json<T>(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<T> {
  return (await (await request(method, path, body, signal)).json()) as T;
}

/** Saves a reply as a file. A plain link could not carry the token. */
export async function download(path: string, fileName: string): Promise<void> {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await (await request("GET", path)).blob());
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A path whose values cannot leave their places: ``path`/rules/${id}` ``. */
export function path(parts: TemplateStringsArray, ...values: string[]): string {
  return String.raw({ raw: parts }, ...values.map(encodeURIComponent));
}

export function query(parameters: object): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined && value !== "");
  return `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString()}`;
}

async function send(target: string, options: RequestInit): Promise<Response> {
  try {
    return await fetch(target, options);
  } catch (failure) {
    throw options.signal?.aborted ? failure : new RequestError(0, "The server cannot be reached.");
  }
}

async function refusalIn(response: Response): Promise<string> {
  try {
    // As eKuiper does, the server says in plain text why a rule is not valid.
    return response.status === 422 ? await response.text() : ((await response.json()) as { message: string }).message;
  } catch {
    return `The server answered ${response.status}.`;
  }
}
