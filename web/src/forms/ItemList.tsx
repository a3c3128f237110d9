import { ArrowUp, Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import type { NodeCheck } from "../api/check";
import { Button } from "../ui/Button";
import { RemarkList } from "../ui/Labelled";
import { remarksExactlyOn } from "./controls";

interface Props<Item> {
  /** What one item is called, such as `Branch`. */
  noun: string;
  setting: string;
  check: NodeCheck | undefined;
  items: Item[];
  newItem: () => Item;
  onChange: (items: Item[]) => void;
  children: (item: Item, setting: string, change: (part: Partial<Item>) => void) => ReactNode;
}

/** A setting that is a list: its items can be added, changed, moved and removed. */
export function ItemList<Item>({ noun, setting, check, items, newItem, onChange, children }: Props<Item>) {
  const name = noun.toLowerCase();
  return (
    <>
      {items.map((item, index) => (
        <div key={index} className="form-item" role="group" aria-label={`${noun} ${index + 1}`}>
          <div className="form-item-actions">
            {index > 0 && (
              <Button
                look="quiet"
                icon={ArrowUp}
                label={`Move ${name} ${index + 1} up`}
                onClick={() => onChange(items.toSpliced(index, 1).toSpliced(index - 1, 0, item))}
              />
            )}
            <Button
              look="quiet"
              icon={X}
              label={`Remove ${name} ${index + 1}`}
              onClick={() => onChange(items.toSpliced(index, 1))}
            />
          </div>
          {children(item, `${setting}.${index}`, (part) => onChange(items.with(index, { ...item, ...part })))}
          <RemarkList remarks={remarksExactlyOn(check, `${setting}.${index}`)} />
        </div>
      ))}
      <RemarkList remarks={remarksExactlyOn(check, setting)} />
      <Button icon={Plus} onClick={() => onChange([...items, newItem()])}>
        Add {name}
      </Button>
    </>
  );
}
