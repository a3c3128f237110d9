import { Upload } from "lucide-react";
import { useEffect, useState } from "react";
import { files } from "../api/canvases";
import { json, messageOf } from "../api/client";
import { FileButton } from "../ui/FileButton";
import { remarksOn, type Remarks } from "../ui/Labelled";
import { Notice } from "../ui/Notice";
import { SelectField } from "./controls";
import { withProperty, type PropertiesProps } from "./properties";

const filePaths = async () => (await files.list()).map(({ path }) => path);
const streamNames = async () =>
  (await Promise.all(["/streams", "/tables"].map((path) => json<string[]>("GET", path)))).flat();

/** The options of a list that the server has. Without the server there are none, as the saving status explains. */
function useOptions(load: () => Promise<string[]>): [string, string][] {
  const [names, setNames] = useState<string[]>([]);
  useEffect(() => {
    load().then(setNames, () => setNames([]));
  }, [load]);
  return [["", "Choose…"], ...names.map((name): [string, string] => [name, name])];
}

export function FileChoice({ properties, check, onChange }: PropertiesProps) {
  const options = useOptions(filePaths);
  const [uploading, setUploading] = useState(false);
  const [failure, setFailure] = useState<string>();
  const choose = (path: string) => onChange(withProperty(properties, "DATASOURCE", path));

  async function upload(file: File) {
    setUploading(true);
    setFailure(undefined);
    try {
      choose((await files.upload(file)).path);
    } catch (cause) {
      setFailure(messageOf(cause));
    } finally {
      setUploading(false);
    }
  }

  return (
    <>
      <div className="file-choice">
        <SelectField
          label="File"
          options={options}
          value={properties.DATASOURCE ?? ""}
          remarks={remarksOn(check, "properties.DATASOURCE")}
          onChange={choose}
        />
        <FileButton icon={Upload} disabled={uploading} onFiles={([file]) => file && void upload(file)}>
          Upload
        </FileButton>
      </div>
      {failure && <Notice tone="danger">{failure}</Notice>}
    </>
  );
}

export function StreamChoice(props: {
  value: string | undefined;
  remarks: Remarks;
  onChange: (stream: string) => void;
}) {
  return <SelectField label="Stream" options={useOptions(streamNames)} {...props} />;
}
