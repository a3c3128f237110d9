import { useId, type ComponentProps, type ReactNode } from "react";
import "./section.css";

interface Props extends ComponentProps<"section"> {
  title: string;
  /** Shown at the end of the title's line. */
  aside?: ReactNode;
}

/** A titled part of a long form. */
export function Section({ title, aside, children, className, ...rest }: Props) {
  const titleId = useId();
  return (
    <section className={["section", className].filter(Boolean).join(" ")} aria-labelledby={titleId} {...rest}>
      <div className="row">
        <h3 id={titleId} className="grow">
          {title}
        </h3>
        {aside}
      </div>
      {children}
    </section>
  );
}
