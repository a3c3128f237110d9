import { useId } from "react";

export function AllOrSome({ all, onChange }: { all: boolean; onChange: (all: boolean) => void }) {
  const name = useId();
  return (
    <div className="merge-all-or-some" role="radiogroup" aria-label="Attributes of the result">
      <label className="merge-choice">
        <input type="radio" name={name} checked={all} onChange={() => onChange(true)} />
        All attributes
      </label>
      <label className="merge-choice">
        <input type="radio" name={name} checked={!all} onChange={() => onChange(false)} />
        Some attributes
      </label>
    </div>
  );
}
