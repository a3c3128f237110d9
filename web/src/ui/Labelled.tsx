import { useId, type ReactNode } from "react";
import type { NodeCheck, Remark } from "../api/check";
import { Notice } from "./Notice";

export interface Remarks {
  problems: Remark[];
  warnings: Remark[];
}

/** What ties a control to its label and its messages. */
export interface ControlProps {
  id: string;
  "aria-invalid": boolean;
  "aria-describedby": string;
}

/** The remarks about a setting, or about any part of it. */
export function remarksOn(check: NodeCheck | undefined, setting: string): Remarks {
  const isAbout = (remark: Remark) => remark.setting === setting || remark.setting.startsWith(`${setting}.`);
  return { problems: check?.problems.filter(isAbout) ?? [], warnings: check?.warnings.filter(isAbout) ?? [] };
}

export function RemarkList({ remarks }: { remarks: Remarks | undefined }) {
  return (
    <>
      {remarks?.problems.map((remark) => (
        <Notice key={remark.setting + remark.message} tone="danger">
          {remark.message}
        </Notice>
      ))}
      {remarks?.warnings.map((remark) => (
        <Notice key={remark.setting + remark.message} tone="warning">
          {remark.message}
        </Notice>
      ))}
    </>
  );
}

interface Props {
  label: string;
  hint?: ReactNode;
  remarks?: Remarks;
  children: (control: ControlProps) => ReactNode;
}

/** A control with its label above it, and its hint and what is wrong with it below. */
export function Labelled({ label, hint, remarks, children }: Props) {
  const id = useId();
  return (
    <div className="labelled">
      <label id={`${id}-label`} htmlFor={id}>
        {label}
      </label>
      {children({ id, "aria-invalid": Boolean(remarks?.problems.length), "aria-describedby": `${id}-notes` })}
      <div id={`${id}-notes`} className="labelled">
        {hint && <p className="hint">{hint}</p>}
        <RemarkList remarks={remarks} />
      </div>
    </div>
  );
}
