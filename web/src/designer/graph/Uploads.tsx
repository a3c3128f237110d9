import { LoaderCircle } from "lucide-react";
import { useDesigner } from "../session/context";

export function Uploads() {
  const uploading = useDesigner((state) => state.uploading);
  return (
    uploading.length > 0 && (
      <p className="uploads row" role="status">
        <LoaderCircle className="spinning" size={14} aria-hidden />
        Uploading {uploading.join(", ")}
      </p>
    )
  );
}
