import type { Field, SourceCheck } from "../api/check";

export function SourceSample({ fields, source }: { fields: Field[]; source: SourceCheck | undefined }) {
  return (
    fields.length > 0 && (
      <div className="form-group">
        <h3>Fields and sample rows</h3>
        <div className="source-sample" role="region" aria-label="Sample rows" tabIndex={0}>
          <table>
            <thead>
              <tr>
                {fields.map(({ name, type }) => (
                  <th key={name} scope="col">
                    {name} <span className="hint">{type}</span>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {source?.rows.map((cells, row) => (
                <tr key={row}>
                  {cells.map((cell, column) => (
                    <td key={column}>{cell}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
        {source?.notes.map((note) => (
          <p key={note} className="hint">
            {note}
          </p>
        ))}
      </div>
    )
  );
}
