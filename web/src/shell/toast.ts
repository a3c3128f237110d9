import { create } from "zustand";

const GOOD_NEWS_MILLIS = 4000;

interface Toast {
  tone: "good" | "danger";
  text: string;
  /** A way out of a failure. */
  action?: { label: string; run: () => void };
}

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

/** Good news goes away by itself. A failure stays until it is dismissed. */
export function toast(tone: Toast["tone"], text: string, action?: Toast["action"]): void {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((shown) => shown.text !== text), { tone, text, action }],
  }));
  if (tone === "good") {
    setTimeout(() => dismiss(text), GOOD_NEWS_MILLIS);
  }
}

export function dismiss(text: string): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown.text !== text) }));
}

export function messageOf(failure: unknown): string {
  return failure instanceof Error ? failure.message : String(failure);
}

/** Does something that the user asked for. If it fails, they are told `whatFailed`, and why. */
export async function attempt<T>(
  whatFailed: string,
  action: () => Promise<T>,
  wayOut?: (failure: unknown) => Toast["action"],
): Promise<T | undefined> {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter(({ text }) => !text.startsWith(whatFailed)) }));
  try {
    return await action();
  } catch (failure) {
    toast("danger", `${whatFailed} ${messageOf(failure)}`, wayOut?.(failure));
    return undefined;
  }
}
