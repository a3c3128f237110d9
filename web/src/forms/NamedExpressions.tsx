import type { NamedExpression } from "../api/canvas";
import type { NodeCheck } from "../api/check";
import { remarksOn } from "../ui/Labelled";
import { completionsOf, inputFields, TextField } from "./controls";
import { ExpressionField } from "./ExpressionField";
import { ItemList } from "./ItemList";

interface Props {
  noun: string;
  setting: string;
  placeholder: string;
  check: NodeCheck | undefined;
  items: NamedExpression[] | undefined;
  onChange: (items: NamedExpression[]) => void;
}

export function NamedExpressions({ placeholder, items = [], ...list }: Props) {
  const { check } = list;
  return (
    <ItemList {...list} items={items} newItem={() => ({ name: "", expression: "" })}>
      {({ name, expression }, setting, change) => (
        <>
          <TextField
            label="Name"
            value={name}
            remarks={remarksOn(check, `${setting}.name`)}
            onChange={(name) => change({ name })}
          />
          <ExpressionField
            label="Expression"
            placeholder={placeholder}
            value={expression}
            completions={completionsOf(inputFields(check))}
            remarks={remarksOn(check, `${setting}.expression`)}
            onChange={(expression) => change({ expression })}
          />
        </>
      )}
    </ItemList>
  );
}
