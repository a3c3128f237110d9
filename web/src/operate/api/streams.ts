import { json, path, request } from "../../api/client";

export type Collection = "streams" | "tables";

export interface Definition {
  collection: Collection;
  name: string;
  /** None if it is schemaless. */
  fields: { name: string; type: string }[];
  /** By names in camel case. */
  options: Record<string, string | undefined>;
}

interface Description {
  StreamFields: { Name: string; FieldType: string }[] | null;
  Options: Record<string, string>;
}

async function definitionsIn(collection: Collection, signal: AbortSignal): Promise<Definition[]> {
  const names = await json<string[]>("GET", `/${collection}`, undefined, signal);
  return Promise.all(
    names.map(async (name) => {
      const described = await json<Description>("GET", path`/${collection}/${name}`, undefined, signal);
      const fields = (described.StreamFields ?? []).map((field) => ({ name: field.Name, type: field.FieldType }));
      return { collection, name, fields, options: described.Options };
    }),
  );
}

/** Streams, and tables too. */
export const streams = {
  list: async (signal: AbortSignal) =>
    (await Promise.all([definitionsIn("streams", signal), definitionsIn("tables", signal)])).flat(),
  /** Only an export has the statement as it was written. */
  statement: async ({ collection, name }: Definition) =>
    (await json<Record<Collection, Record<string, string>>>("POST", "/ruleset/export"))[collection][name] ?? "",
  /** The statement says which of the two it creates. */
  create: (sql: string) => request("POST", "/streams", { sql }),
  replace: ({ collection, name }: Definition, sql: string) => request("PUT", path`/${collection}/${name}`, { sql }),
  remove: ({ collection, name }: Definition) => request("DELETE", path`/${collection}/${name}`),
};
