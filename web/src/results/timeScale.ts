/** The share of the track, in percent, that is left free at each end. */
const INSET = 8;

/** How many times the width of what must be shown a further offset may lie outside it, and still be drawn to scale. */
const REACH = 2;

/**
 * Places offsets on a track, in percent. One that is so far off that it would squeeze the essential ones into a point is
 * put at 0 or 100.
 */
export function timeScale(essential: number[], further: number[]): (offset: number) => number {
  const [from, to] = [Math.min(...essential), Math.max(...essential)];
  const reach = to === from ? Infinity : REACH * (to - from);
  const shown = [from, to, ...further.filter((offset) => offset >= from - reach && offset <= to + reach)];
  const [earliest, latest] = [Math.min(...shown), Math.max(...shown)];
  return (offset) => {
    if (offset < earliest || offset > latest) {
      return offset < earliest ? 0 : 100;
    }
    return earliest === latest ? 50 : INSET + ((offset - earliest) / (latest - earliest)) * (100 - 2 * INSET);
  };
}
