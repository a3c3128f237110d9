const MOST_STEPS = 200;
const PAUSE_MILLIS = 1000;

export interface History<T> {
  past: T[];
  present: T;
  future: T[];
  /** What made the present, if more of the same may join its step. */
  gesture?: Gesture;
}

/** Changes of one name with no pause between them, such as the letters of a word, are one step. */
export interface Gesture {
  name: string;
  millis: number;
}

export function startHistory<T>(present: T): History<T> {
  return { past: [], present, future: [] };
}

export function record<T>(history: History<T>, present: T, gesture?: Gesture): History<T> {
  const last = history.gesture;
  const continues = gesture && last?.name === gesture.name && gesture.millis - last.millis < PAUSE_MILLIS;
  const past = continues ? history.past : [...history.past, history.present].slice(-MOST_STEPS);
  return { past, present, future: [], gesture };
}

export function undo<T>(history: History<T>): History<T> {
  const present = history.past.at(-1);
  return present === undefined
    ? history
    : { past: history.past.slice(0, -1), present, future: [history.present, ...history.future] };
}

export function redo<T>(history: History<T>): History<T> {
  const [present, ...future] = history.future;
  return present === undefined ? history : { past: [...history.past, history.present], present, future };
}
