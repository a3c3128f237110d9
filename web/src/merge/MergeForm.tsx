import { Labelled, remarksOn } from "../ui/Labelled";
import { AttributeList } from "./AttributeList";
import { Comparisons } from "./Comparisons";
import { InputKeys } from "./InputKeys";
import type { MergeProps } from "./inputs";
import "./merge.css";

export function MergeForm(props: MergeProps) {
  const { node, check, onChange } = props;
  return (
    <div className="stack">
      <InputKeys {...props} />
      <AttributeList {...props} />
      <Comparisons {...props} />
      <div className="section">
        <Labelled
          label={check?.live ? "Within" : "Within (optional)"}
          hint="A key's records belong together only if this close in time. Live inputs need it."
          remarks={remarksOn(check, "within")}
        >
          {(control) => (
            <input
              {...control}
              placeholder="Such as 30s or 5m"
              value={node.settings.within ?? ""}
              onChange={(event) => onChange({ within: event.target.value })}
            />
          )}
        </Labelled>
      </div>
    </div>
  );
}
