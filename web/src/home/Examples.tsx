import { useEffect, useState } from "react";
import { examples, type Example } from "../api/canvases";
import { goToCanvas } from "../shell/route";
import { attempt } from "../shell/toast";
import "./home.css";

export function Examples({ heading }: { heading: string }) {
  const [offered, setOffered] = useState<Example[]>([]);
  const [opening, setOpening] = useState(false);

  useEffect(() => {
    void attempt("The examples could not be listed.", async () => setOffered(await examples.list()));
  }, []);

  async function open(id: string) {
    setOpening(true);
    await attempt("The example was not opened.", async () => goToCanvas((await examples.open(id)).id));
    setOpening(false);
  }

  return (
    offered.length > 0 && (
      <section className="stack" aria-label="Examples">
        <h2>{heading}</h2>
        <div className="examples">
          {offered.map(({ id, name, description }) => (
            <button key={id} type="button" className="example" disabled={opening} onClick={() => void open(id)}>
              <b>{name}</b>
              <span className="hint">{description}</span>
            </button>
          ))}
        </div>
      </section>
    )
  );
}
