import { Activity, LayoutGrid, Radio, Workflow } from "lucide-react";
import icon from "./icon.svg";
import type { Route } from "./route";
import { ThemeSwitch } from "./ThemeSwitch";

const PAGES = [
  { page: "canvas", label: "Canvas", link: "#/", Icon: Workflow },
  { page: "canvases", label: "Canvases", link: "#/canvases", Icon: LayoutGrid },
  { page: "rules", label: "Rules", link: "#/rules", Icon: Activity },
  { page: "streams", label: "Streams", link: "#/streams", Icon: Radio },
];

export function Navigation({ current }: { current: Route["page"] }) {
  return (
    <nav className="navigation" aria-label="Pages">
      <img src={icon} alt="Braid" width={28} height={28} />
      {PAGES.map(({ page, label, link, Icon }) => (
        <a key={page} className="navigation-item" href={link} aria-current={page === current ? "page" : undefined}>
          <Icon size={18} aria-hidden />
          {label}
        </a>
      ))}
      <div className="grow" />
      <ThemeSwitch />
    </nav>
  );
}
