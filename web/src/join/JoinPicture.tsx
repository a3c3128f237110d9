import { useId } from "react";
import type { JoinSettings } from "../api/canvas";
import "./join.css";

export type JoinType = NonNullable<JoinSettings["joinType"]>;

export const JOIN_TYPE_NAMES: Record<JoinType, string> = {
  inner: "Inner",
  left: "Left outer",
  right: "Right outer",
  full: "Full outer",
};

const LEFT = { cx: 12, cy: 12, r: 10.5 };
const RIGHT = { cx: 24, cy: 12, r: 10.5 };

/** Two circles, of which the parts that the join keeps are filled. It is decoration, so the type's name goes beside it. */
export function JoinPicture({ type = "left", width = 36 }: { type?: JoinType; width?: number }) {
  const clip = useId();
  return (
    <svg className="join-picture" viewBox="0 0 36 24" width={width} height={(width * 2) / 3} aria-hidden>
      <clipPath id={clip}>
        <circle {...LEFT} />
      </clipPath>
      {(type === "left" || type === "full") && <circle className="kept" {...LEFT} />}
      {(type === "right" || type === "full") && <circle className="kept" {...RIGHT} />}
      <circle className="matched" {...RIGHT} clipPath={`url(#${clip})`} />
      <circle className="outline" {...LEFT} />
      <circle className="outline" {...RIGHT} />
    </svg>
  );
}
