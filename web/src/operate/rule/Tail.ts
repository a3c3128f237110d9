export interface OutputRow {
  /** Counted from 1 since the page began to watch. */
  number: number;
  json: string;
}

/** The latest rows of a rule's server-sent events. It parses none, so that a flood costs little. */
export class Tail {
  count = 0;
  private rows: OutputRow[] = [];
  private unfinished = "";

  constructor(private readonly mostRows: number) {}

  /** Takes text that may stop anywhere. */
  add(text: string): void {
    const events = (this.unfinished + text).split("\n\n");
    this.unfinished = events.pop() ?? "";
    for (const event of events) {
      if (event.startsWith("data: ")) {
        this.rows.push({ number: ++this.count, json: event.slice("data: ".length) });
      } else if (event.startsWith("event: skipped")) {
        this.count += Number(event.slice(event.lastIndexOf(" ")));
      }
    }
    this.rows = this.rows.slice(-this.mostRows);
  }

  /** Forgets the event that a lost connection left unfinished. */
  reconnect(): void {
    this.unfinished = "";
  }

  newestFirst(): OutputRow[] {
    return this.rows.toReversed();
  }
}
