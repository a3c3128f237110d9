import { getViewportForBounds, useReactFlow, type Dimensions } from "@xyflow/react";
import { useCallback, useEffect, useRef, type RefObject } from "react";
import { cornerOf } from "../document/edits";
import { useDesigner, useSession } from "../session/context";

export const FIT = { minZoom: 0.2, maxZoom: 1, padding: "36px" } as const;

/**
 * Keeps every node in view as nodes are added and grow and as panels open. Returns the function to call when the user
 * takes the view over, after which it stays put until a node is placed for them.
 */
export function useKeepInView(
  frame: RefObject<HTMLElement | null>,
  sizes: ReadonlyMap<string, Dimensions>,
): () => void {
  const { store } = useSession();
  const { getViewport, setViewport, viewportInitialized } = useReactFlow();
  const reveals = useDesigner((state) => state.reveals);
  const following = useRef(true);
  const centring = useRef(true);

  useEffect(() => {
    following.current = true;
    centring.current = true;
  }, [reveals]);

  useEffect(() => {
    const element = frame.current;
    if (!element || !viewportInitialized) {
      return undefined;
    }
    // An observer also reports once when it starts, which serves the changes of the nodes.
    const observer = new ResizeObserver(() => {
      const canvas = store.getState().history.present;
      if (!following.current || canvas.nodes.length === 0 || canvas.nodes.some(({ id }) => !sizes.has(id))) {
        return;
      }
      const { x: left, y: top } = cornerOf(canvas);
      const right = Math.max(...canvas.nodes.map(({ id, x }) => x + (sizes.get(id)?.width ?? 0)));
      const bottom = Math.max(...canvas.nodes.map(({ id, y }) => y + (sizes.get(id)?.height ?? 0)));
      const { clientWidth: width, clientHeight: height } = element;
      const { x, y, zoom } = getViewport();
      const margin = 12;
      const inView =
        Math.min(left * zoom + x, top * zoom + y, width - (right * zoom + x), height - (bottom * zoom + y)) >= margin;
      const bounds = { x: left, y: top, width: right - left, height: bottom - top };
      const fitted = getViewportForBounds(bounds, width, height, FIT.minZoom, FIT.maxZoom, FIT.padding);
      if (centring.current || !inView || fitted.zoom > zoom * 1.2) {
        centring.current = false;
        void setViewport(fitted);
      }
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [frame, store, sizes, reveals, viewportInitialized, getViewport, setViewport]);

  return useCallback(() => void (following.current = false), []);
}
