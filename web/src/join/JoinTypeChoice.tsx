import { useId } from "react";
import { RemarkList, remarksOn } from "../ui/Labelled";
import { JOIN_TYPE_NAMES, JoinPicture, type JoinType } from "./JoinPicture";
import type { JoinProps } from "./sides";

const MEANINGS: Record<JoinType, string> = {
  inner: "Only records that have a partner.",
  left: "Every left record, with or without a partner.",
  right: "Every right record, with or without a partner.",
  full: "Every record of both inputs, with or without a partner.",
};

export function JoinTypeChoice({ node, check, onChange }: JoinProps) {
  const id = useId();
  const chosen = node.settings.joinType ?? "left";
  return (
    <div className="labelled" role="radiogroup" aria-labelledby={id}>
      <h3 id={id}>Join Type</h3>
      <div className="join-types">
        {(Object.keys(MEANINGS) as JoinType[]).map((type) => (
          <label key={type} title={MEANINGS[type]}>
            <input type="radio" name={id} checked={type === chosen} onChange={() => onChange({ joinType: type })} />
            <JoinPicture type={type} />
            {JOIN_TYPE_NAMES[type]}
          </label>
        ))}
      </div>
      <p className="hint">{MEANINGS[chosen]}</p>
      <RemarkList remarks={remarksOn(check, "joinType")} />
    </div>
  );
}
