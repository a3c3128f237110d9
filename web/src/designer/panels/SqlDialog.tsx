import { Check, Copy } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { canvases } from "../../api/canvases";
import { messageOf } from "../../api/client";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Notice } from "../../ui/Notice";
import { useSession } from "../session/context";

export function SqlDialog({ onClose }: { onClose: () => void }) {
  const session = useSession();
  const script = useRef<HTMLPreElement>(null);
  const [sql, setSql] = useState<string>();
  const [failure, setFailure] = useState<string>();
  const [copied, setCopied] = useState(false);

  useEffect(() => {
    session
      .savedId()
      .then(canvases.sql)
      .then(setSql, (cause: unknown) => setFailure(messageOf(cause)));
  }, [session]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(sql ?? "");
      setCopied(true);
    } catch {
      // A page that came over plain HTTP from another machine has no clipboard.
      setFailure("The browser does not let this page copy. The script is selected, for you to copy.");
      getSelection()?.selectAllChildren(script.current ?? document.body);
    }
  }

  return (
    <Dialog
      title="SQL"
      width={820}
      onClose={onClose}
      actions={
        <Button look="primary" icon={copied ? Check : Copy} disabled={sql === undefined} onClick={() => void copy()}>
          {copied ? "Copied" : "Copy"}
        </Button>
      }
    >
      {failure && <Notice tone="danger">{failure}</Notice>}
      {sql !== undefined && (
        <>
          <pre ref={script} className="sql-script" role="region" aria-label="Script" tabIndex={0}>
            {sql}
          </pre>
          <p className="hint">
            Save it in the server's data folder, and <code>braid run</code> gives the same rows.
          </p>
        </>
      )}
    </Dialog>
  );
}
