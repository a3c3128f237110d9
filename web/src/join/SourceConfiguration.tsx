import { Clock } from "lucide-react";
import { useState } from "react";
import type { Side } from "../api/canvas";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { RemarkList, remarksOn } from "../ui/Labelled";
import { Badge } from "../ui/Notice";
import { SaveOrCancel } from "../ui/SaveOrCancel";
import { inputName, SIDE_NAMES, SIDES, type JoinProps } from "./sides";
import { describeWatermark } from "./watermark";
import { WatermarkDialog } from "./WatermarkDialog";

export function SourceConfiguration(props: JoinProps) {
  const [open, setOpen] = useState(false);
  const { watermarks } = props.node.settings;
  return (
    <div className="section">
      <Button icon={Clock} onClick={() => setOpen(true)}>
        Source Configuration
      </Button>
      <dl className="join-sides">
        {SIDES.map((side) => (
          <div key={side}>
            <dt>{SIDE_NAMES[side]}</dt>
            <dd className={watermarks?.[side] ? undefined : "soft"}>{describeWatermark(watermarks?.[side])}</dd>
          </div>
        ))}
      </dl>
      <RemarkList remarks={remarksOn(props.check, "watermarks")} />
      {open && <JoinSourcesDialog {...props} onClose={() => setOpen(false)} />}
    </div>
  );
}

/** The server checks only what is on the canvas, so changes go there at once, and cancelling takes them back. */
function JoinSourcesDialog({ onClose, ...props }: JoinProps & { onClose: () => void }) {
  const { node, check, onChange } = props;
  const { watermarks } = node.settings;
  const [original] = useState(watermarks);
  const [configuring, setConfiguring] = useState<Side>();

  function cancel() {
    if (watermarks !== original) {
      onChange({ watermarks: original });
    }
    onClose();
  }

  return (
    <Dialog
      title="Join Sources"
      width={520}
      onClose={cancel}
      actions={<SaveOrCancel onSave={onClose} onCancel={cancel} />}
    >
      <p className="soft">
        A watermark says which field holds an input's time, and how long to wait for events that come out of order.
      </p>
      {SIDES.map((side) => {
        const input = check?.inputs[side];
        return (
          <div key={side} className="join-source labelled" role="group" aria-label={`${SIDE_NAMES[side]} input`}>
            <div className="row">
              <div className="grow">
                <h3>
                  {SIDE_NAMES[side]}: {inputName(props, side) ?? "not connected"}{" "}
                  {input?.mode && <Badge>{input.mode}</Badge>}
                </h3>
                <p className="soft">{describeWatermark(watermarks?.[side])}</p>
              </div>
              <Button disabled={!input} onClick={() => setConfiguring(side)}>
                Configure
              </Button>
            </div>
            <RemarkList remarks={remarksOn(check, `watermarks.${side}`)} />
          </div>
        );
      })}
      {configuring && <WatermarkDialog {...props} side={configuring} onClose={() => setConfiguring(undefined)} />}
    </Dialog>
  );
}
