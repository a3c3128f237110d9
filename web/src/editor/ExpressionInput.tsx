import { setDiagnostics } from "@codemirror/lint";
import { Annotation, Compartment } from "@codemirror/state";
import { EditorView, placeholder as placeholderText } from "@codemirror/view";
import { useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Remark } from "../api/check";
import type { ControlProps } from "../ui/Labelled";
import "./editor.css";
import { markedRange } from "./markedRange";
import { sqlEditing, type Suggestion } from "./sqlEditing";

interface Props extends Partial<ControlProps> {
  value: string;
  onChange: (value: string) => void;
  completions: Suggestion[];
  /** Each that has an offset is marked there. Showing the messages is the caller's job. */
  problems: Remark[];
  multiline?: boolean;
  placeholder?: string;
  label: string;
}

const fromProps = Annotation.define<boolean>();

/** A box for a SQL expression or query. Tab leaves it, as it does any other control. */
export function ExpressionInput(props: Props) {
  const { value, problems, multiline = false, placeholder = "", label, id } = props;
  const describedBy = props["aria-describedby"];
  const invalid = props["aria-invalid"] ?? problems.length > 0;
  const box = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef(props);
  const [settings] = useState(() => new Compartment());

  useLayoutEffect(() => {
    latest.current = props;
  });

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: box.current ?? undefined,
      doc: latest.current.value,
      extensions: [
        settings.of([]),
        sqlEditing(multiline, () => latest.current.completions),
        EditorView.updateListener.of((update) => {
          if (update.docChanged && !update.transactions.some((change) => change.annotation(fromProps))) {
            latest.current.onChange(update.state.doc.toString());
          }
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [multiline, settings]);

  useLayoutEffect(() => {
    const attributes = {
      "aria-label": label,
      "aria-invalid": String(invalid),
      "aria-multiline": String(multiline),
      tabindex: "0",
      ...(id && { id }),
      ...(describedBy && { "aria-describedby": describedBy }),
    };
    view.current?.dispatch({
      effects: settings.reconfigure([
        EditorView.contentAttributes.of(attributes),
        placeholder ? placeholderText(placeholder) : [],
      ]),
    });
  }, [label, invalid, id, describedBy, placeholder, multiline, settings]);

  useLayoutEffect(() => {
    const editor = view.current;
    if (editor && editor.state.doc.toString() !== value) {
      editor.dispatch({
        changes: { from: 0, to: editor.state.doc.length, insert: value },
        annotations: fromProps.of(true),
      });
    }
  }, [value]);

  // Marks move with the text as it is edited, so they are placed again only when a new check has come.
  const [firstProblem] = problems;
  useEffect(() => {
    const editor = view.current;
    if (editor) {
      const text = editor.state.doc.toString();
      const marks = latest.current.problems.flatMap(({ offset, message }) =>
        offset === undefined ? [] : [{ ...markedRange(text, offset), severity: "error" as const, message }],
      );
      editor.dispatch(setDiagnostics(editor.state, marks));
    }
  }, [firstProblem, problems.length, multiline]);

  // The last three classes keep the graph from taking keys, drags and scrolling that belong to the text.
  const classes = ["expression", multiline && "multiline", invalid && "invalid", "nokey nodrag nowheel"];
  return <div ref={box} className={classes.filter(Boolean).join(" ")} />;
}
