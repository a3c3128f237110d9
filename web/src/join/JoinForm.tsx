import { AdvancedCriteria } from "./AdvancedCriteria";
import "./join.css";
import { JoinFields } from "./JoinFields";
import { JoinTypeChoice } from "./JoinTypeChoice";
import { OutputFields } from "./OutputFields";
import type { JoinProps } from "./sides";
import { SourceConfiguration } from "./SourceConfiguration";
import { TimeMatchingChoice } from "./TimeMatchingChoice";

export function JoinForm(props: JoinProps) {
  return (
    <div className="stack">
      <JoinTypeChoice {...props} />
      <SourceConfiguration {...props} />
      <JoinFields {...props} />
      <AdvancedCriteria {...props} />
      <TimeMatchingChoice {...props} />
      <OutputFields {...props} />
    </div>
  );
}
