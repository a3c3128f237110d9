import { PlugZap } from "lucide-react";
import { useState } from "react";
import { canvases } from "../api/canvases";
import { messageOf } from "../api/client";
import { Button } from "../ui/Button";
import { Notice, type Tone } from "../ui/Notice";

interface Props {
  node: string;
  savedCanvasId: () => Promise<string>;
  onRecords: (records: string[]) => void;
}

export function ConnectionTest({ node, savedCanvasId, onRecords }: Props) {
  const [testing, setTesting] = useState(false);
  const [result, setResult] = useState<{ tone: Tone; message: string }>();

  async function test() {
    setTesting(true);
    setResult({ tone: "plain", message: "Listening for records…" });
    try {
      const { connected, message, records } = await canvases.testSource(await savedCanvasId(), node);
      setResult({ tone: !connected ? "danger" : records.length > 0 ? "good" : "warning", message });
      if (records.length > 0) {
        onRecords(records);
      }
    } catch (failure) {
      setResult({ tone: "danger", message: messageOf(failure) });
    } finally {
      setTesting(false);
    }
  }

  return (
    <div className="labelled" aria-live="polite">
      <Button icon={PlugZap} disabled={testing} onClick={() => void test()}>
        Test connection
      </Button>
      {result ? (
        <Notice tone={result.tone}>{result.message}</Notice>
      ) : (
        <p className="hint">The records that it receives give this source its fields.</p>
      )}
    </div>
  );
}
