import { useEffect, useRef, useState } from "react";

/** Part of a long list. */
export interface Page {
  total: number;
  items: unknown[];
}

export type Load<Loaded extends Page> = (offset: number, limit: number) => Promise<Loaded>;

/** The indexes that are on screen, or `end` to keep up with a list that grows. */
export type Place = { first: number; last: number } | "end";

export interface Slice<Loaded extends Page> {
  offset: number;
  page: Loaded;
  /** How long to draw the list. At the `end`, it leaves out what has come since, which could only be drawn blank. */
  length: number;
}

const SIZE = 400;
/** The next slice is fetched when the screen comes this near the edge of the present one. */
const MARGIN = 80;

export function covers({ offset, page, length }: Slice<Page>, place: Place): boolean {
  const end = offset + page.items.length;
  if (place === "end") {
    return end >= length;
  }
  return offset <= Math.max(0, place.first - MARGIN) && end >= Math.min(length, place.last + MARGIN);
}

export async function fetchSlice<Loaded extends Page>(
  load: Load<Loaded>,
  place: Place,
  lastLength: number,
): Promise<Slice<Loaded>> {
  if (place !== "end") {
    const offset = Math.max(0, Math.floor((place.first + place.last - SIZE) / 2));
    const page = await load(offset, SIZE);
    return { offset, page, length: page.total };
  }
  let offset = Math.max(0, lastLength - SIZE / 2);
  let page = await load(offset, SIZE);
  if (page.total > offset + SIZE || page.total < lastLength) {
    offset = Math.max(0, page.total - SIZE / 2);
    page = await load(offset, SIZE);
  }
  return { offset, page, length: Math.min(page.total, offset + page.items.length) };
}

interface Answer<Loaded extends Page> {
  load: Load<Loaded>;
  version: string;
  slice?: Slice<Loaded>;
  failure?: string;
}

/**
 * Keeps the part of a list that is on screen. A new `load` is another list, and a new `version` a change in this one.
 * One request is out at a time, so a fast scroll or a fast feed skips what has already gone by. Until it is answered,
 * the last slice stays.
 */
export function useSlice<Loaded extends Page>(load: Load<Loaded>, version: string, place: Place) {
  const [answer, setAnswer] = useState<Answer<Loaded>>();
  const waiting = useRef(false);
  const slice = answer?.slice;
  const isCurrent = answer?.load === load && answer.version === version;
  const isSettled = isCurrent && (answer.failure !== undefined || (slice !== undefined && covers(slice, place)));

  useEffect(() => {
    if (isSettled || waiting.current) {
      return;
    }
    waiting.current = true;
    void fetchSlice(load, place, slice?.length ?? 0)
      .then(
        (fetched) => ({ slice: fetched }),
        (failure: Error) => ({ slice, failure: failure.message }),
      )
      .then((outcome) => {
        waiting.current = false;
        setAnswer({ load, version, ...outcome });
      });
  });

  return {
    slice,
    /** Whether the slice is of an earlier list. */
    isStale: answer?.load !== load,
    failure: answer?.failure,
    retry: () => setAnswer(answer && { ...answer, version: "", failure: undefined }),
  };
}
