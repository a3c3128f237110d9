import { useId, useState, type SubmitEvent } from "react";
import { create } from "zustand";
import { whenTokenIsNeeded } from "../api/client";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Labelled } from "../ui/Labelled";
import { Notice } from "../ui/Notice";

/** What a header can carry. Anything else would make every later request fail before it was sent. */
const SENDABLE = /^[\x20-\x7e]*$/;

const useQuestion = create<{ answer?: (token: string) => void; tries: number }>(() => ({ tries: 0 }));

whenTokenIsNeeded(() => new Promise((answer) => useQuestion.setState({ answer })));

export function TokenDialog() {
  const { answer, tries } = useQuestion();
  const [token, setToken] = useState("");
  const [dismissals, setDismissals] = useState(0);
  const formId = useId();
  if (answer === undefined) {
    return null;
  }
  const sendable = SENDABLE.test(token);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    useQuestion.setState({ answer: undefined, tries: tries + 1 });
    setToken("");
    answer?.(token.trim());
  }

  return (
    // Nothing works without the token, so a dialog that is dismissed opens again.
    <Dialog
      key={dismissals}
      title="This server needs a token"
      width={420}
      onClose={() => setDismissals(dismissals + 1)}
      actions={
        <Button look="primary" type="submit" form={formId} disabled={token.trim() === "" || !sendable}>
          Continue
        </Button>
      }
    >
      <form id={formId} className="stack" onSubmit={submit}>
        {tries > 0 && <Notice tone="danger">The server did not accept that token.</Notice>}
        <Labelled label="Token" hint="The one that braid serve was started with. It is kept until this tab is closed.">
          {(control) => (
            <input
              {...control}
              type="password"
              autoComplete="off"
              value={token}
              onChange={(event) => setToken(event.target.value)}
            />
          )}
        </Labelled>
        {!sendable && <Notice tone="danger">A token has only ASCII letters, digits and signs.</Notice>}
      </form>
    </Dialog>
  );
}
