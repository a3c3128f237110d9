import { ExpressionInput } from "../editor/ExpressionInput";
import type { Suggestion } from "../editor/sqlEditing";
import { Labelled, type Remarks } from "../ui/Labelled";

interface Props {
  label: string;
  hint?: string;
  placeholder?: string;
  multiline?: boolean;
  completions: Suggestion[];
  remarks: Remarks;
  value: string | undefined;
  onChange: (value: string) => void;
}

export function ExpressionField({ label, hint, remarks, value = "", ...input }: Props) {
  return (
    <Labelled label={label} hint={hint} remarks={remarks}>
      {(control) => <ExpressionInput {...control} {...input} label={label} value={value} problems={remarks.problems} />}
    </Labelled>
  );
}
