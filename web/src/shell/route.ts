import { create } from "zustand";

export type Route =
  /** Without an id, the one that was last used. */
  { page: "canvas"; id?: string } | { page: "canvases" } | { page: "rules"; id?: string } | { page: "streams" };

/** In place of an id: a canvas that the server does not have yet. */
export const NEW_CANVAS = "new";

export function canvasLink(id: string): string {
  return `#/canvas/${encodeURIComponent(id)}`;
}

export function goToCanvas(id: string): void {
  location.assign(canvasLink(id));
}

function currentRoute(): Route {
  const [, page, id] = location.hash.split("/");
  if (page === "canvases" || page === "streams") {
    return { page };
  }
  return { page: page === "rules" ? page : "canvas", id: id ? decoded(id) : undefined };
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** `visit` counts navigations. A page that only rewrites its own address makes none, and so is not opened afresh. */
export const useRoute = create(() => ({ route: currentRoute(), visit: 0 }));

addEventListener("hashchange", () => useRoute.setState(({ visit }) => ({ route: currentRoute(), visit: visit + 1 })));
