import { useState } from "react";
import { attempt } from "../../shell/toast";
import { Button } from "../../ui/Button";
import { Notice } from "../../ui/Notice";
import { useDesigner, useSession } from "../session/context";

/** Says why the canvas is not being saved, and asks what to do when only the user can tell. */
export function SaveBanner() {
  const { saver } = useSession();
  const { state, message, atRisk } = useDesigner(({ save }) => save);
  const [choosing, setChoosing] = useState(false);
  const kept = atRisk
    ? "This browser has no room to keep your changes, so leave this tab open."
    : "Your changes are kept in this browser.";

  async function choose(whatFailed: string, choice: () => Promise<void>) {
    setChoosing(true);
    await attempt(whatFailed, choice);
    setChoosing(false);
  }

  const keep = (label: string, suffix: string) => (
    <Button
      look="primary"
      disabled={choosing}
      onClick={() => void choose("The canvas was not saved.", () => saver.keepAsCopy(saver.canvas.name + suffix))}
    >
      {label}
    </Button>
  );

  function discard() {
    saver.abandon();
    location.assign("#/canvases");
  }

  switch (state) {
    case "offline":
      return (
        <div className="save-banner row tone-warning">
          <Notice tone="warning">The server cannot be reached. {kept} They are saved when it is back.</Notice>
        </div>
      );
    case "refused":
      return (
        <div className="save-banner row tone-danger">
          <Notice tone="danger">
            The server did not save this canvas. {message} {kept}
          </Notice>
        </div>
      );
    case "conflict":
      return (
        <div className="save-banner row tone-danger">
          <Notice tone="danger">
            This canvas was changed elsewhere while you were editing it. Loading the other version drops your changes.
          </Notice>
          <Button
            disabled={choosing}
            onClick={() => void choose("The other version was not loaded.", () => saver.loadTheirs())}
          >
            Load the other version
          </Button>
          {keep("Keep mine as a copy", " (copy)")}
        </div>
      );
    case "deleted":
      return (
        <div className="save-banner row tone-danger">
          <Notice tone="danger">This canvas is no longer on the server.</Notice>
          <Button onClick={discard}>Discard it</Button>
          {keep("Save it again", "")}
        </div>
      );
    default:
      return null;
  }
}
