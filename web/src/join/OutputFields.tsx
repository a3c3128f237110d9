import { Plus, Undo2, X } from "lucide-react";
import type { JoinSettings } from "../api/canvas";
import { Button } from "../ui/Button";
import { RemarkList, remarksOn } from "../ui/Labelled";
import { ReorderList } from "../ui/ReorderList";
import { Section } from "../ui/Section";
import { inputName, SIDE_NAMES, type JoinProps } from "./sides";
import { UnseenField } from "./UnseenField";

type OutputField = NonNullable<JoinSettings["outputFields"]>[number];

export function OutputFields(props: JoinProps) {
  const { node, check, onChange } = props;
  const own = node.settings.outputFields;
  const all = check?.join?.allOutputFields ?? [];
  const chosen = own ?? all;
  const leftOut = all.filter(({ side, field }) => !chosen.some((one) => one.side === side && one.field === field));
  const choose = (outputFields: OutputField[] | undefined) => onChange({ outputFields });
  const origin = ({ side, field }: OutputField) => `${inputName(props, side) ?? side}.${field}`;

  return (
    <Section
      title="Output Fields"
      aside={
        own && (
          <Button look="quiet" className="join-reset" icon={Undo2} onClick={() => choose(undefined)}>
            Every field
          </Button>
        )
      }
    >
      {chosen.length === 0 && <p className="hint">Every field of both inputs. They are listed here once known.</p>}
      <ReorderList label="Chosen fields" items={chosen} nameOf={origin} onChange={choose}>
        {(item, index) => {
          const remarks = remarksOn(check, `outputFields.${index}`);
          return (
            <>
              <div className="join-output">
                <span className="join-origin" title={origin(item)}>
                  <abbr title={SIDE_NAMES[item.side]}>{SIDE_NAMES[item.side][0]}</abbr> {item.field}
                </span>
                <input
                  aria-label={`Name of ${origin(item)}`}
                  aria-invalid={remarks.problems.length > 0}
                  spellCheck={false}
                  value={item.name}
                  onChange={(event) => choose(chosen.with(index, { ...item, name: event.target.value }))}
                />
                <Button
                  look="quiet"
                  icon={X}
                  label={`Leave out ${origin(item)}`}
                  disabled={chosen.length === 1}
                  onClick={() => choose(chosen.toSpliced(index, 1))}
                />
              </div>
              <RemarkList remarks={remarks} />
            </>
          );
        }}
      </ReorderList>
      {leftOut.length > 0 && (
        <div className="join-left-out" role="group" aria-label="Fields left out">
          {leftOut.map((item) => (
            <Button key={item.side + item.field} icon={Plus} onClick={() => choose([...chosen, item])}>
              {origin(item)}
            </Button>
          ))}
        </div>
      )}
      {check?.live && <UnseenField onAdd={(side, field) => choose([...chosen, { side, field, name: field }])} />}
    </Section>
  );
}
