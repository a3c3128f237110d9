import { FileUp } from "lucide-react";
import { Examples } from "../../home/Examples";
import { FileButton } from "../../ui/FileButton";
import { useSession } from "../session/context";

/** What an empty canvas shows. */
export function Welcome() {
  const { editor } = useSession();
  return (
    <div className="welcome">
      <div className="welcome-drop stack">
        <FileUp size={30} strokeWidth={1.5} aria-hidden />
        <h2>Drop files here to join or merge them</h2>
        <p className="soft">
          CSV, Excel, JSON or Parquet. For a live feed or a database, add a Source from the palette.
        </p>
        <FileButton look="primary" multiple onFiles={(files) => void editor.addFiles(files)}>
          Choose files
        </FileButton>
      </div>
      <Examples heading="Or start from an example" />
    </div>
  );
}
