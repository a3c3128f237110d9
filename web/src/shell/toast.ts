import { create } from "zustand";
import { messageOf } from "../api/client";

interface Toast {
  text: string;
  /** A way out of a failure. */
  action?: { label: string; run: () => void };
}

export const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

/** Tells of a failure, until it is dismissed. */
export function toast(text: string, action?: Toast["action"]): void {
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((shown) => shown.text !== text), { text, action }],
  }));
}

export function dismiss(text: string): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown.text !== text) }));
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
    toast(`${whatFailed} ${messageOf(failure)}`, wayOut?.(failure));
    return undefined;
  }
}
