import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";

export function LoadFailure({ message, onRetry }: { message: string; onRetry: () => void }) {
  return (
    <div className="results-failure row">
      <div className="grow">
        <Notice tone="danger">{message}</Notice>
      </div>
      <Button onClick={onRetry}>Try again</Button>
    </div>
  );
}
