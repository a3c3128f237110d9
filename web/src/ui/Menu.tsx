import type { LucideIcon } from "lucide-react";
import { useLayoutEffect, useRef, type KeyboardEvent } from "react";
import { createPortal } from "react-dom";
import "./menu.css";

export interface MenuItem {
  label: string;
  icon: LucideIcon;
  shortcut?: string;
  disabled?: boolean;
  action: () => void;
}

interface Props {
  label: string;
  /** Where in the window. It moves as far as it must to fit. */
  at: { x: number; y: number };
  items: MenuItem[];
  onClose: () => void;
}

const MARGIN = 8;

/** A pop-up menu, which is open for as long as it is rendered. */
export function Menu({ label, at, items, onClose }: Props) {
  const menu = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const opener = document.activeElement;
    const element = menu.current;
    if (element) {
      element.style.left = `${Math.min(at.x, innerWidth - element.offsetWidth - MARGIN)}px`;
      element.style.top = `${Math.min(at.y, innerHeight - element.offsetHeight - MARGIN)}px`;
      element.querySelector<HTMLElement>("button:enabled")?.focus();
    }
    return () => {
      if (opener instanceof HTMLElement) {
        opener.focus();
      }
    };
  }, [at.x, at.y]);

  function onKeyDown(event: KeyboardEvent) {
    const enabled = [...(menu.current?.querySelectorAll<HTMLElement>("button:enabled") ?? [])];
    const current = enabled.findIndex((item) => item === document.activeElement);
    const next = { ArrowDown: (current + 1) % enabled.length, ArrowUp: current - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) {
      event.preventDefault();
      enabled.at(next)?.focus();
    } else if (event.key === "Escape" || event.key === "Tab") {
      event.preventDefault();
      onClose();
    }
  }

  return createPortal(
    <div
      className="menu-backdrop nokey"
      onPointerDown={(event) => event.target === event.currentTarget && onClose()}
      onContextMenu={(event) => event.preventDefault()}
    >
      <div ref={menu} className="menu" role="menu" aria-label={label} onKeyDown={onKeyDown}>
        {items.map(({ label, icon: Icon, shortcut, disabled, action }) => (
          <button
            key={label}
            type="button"
            role="menuitem"
            disabled={disabled}
            onClick={() => {
              onClose();
              action();
            }}
          >
            <Icon size={15} aria-hidden />
            <span className="grow">{label}</span>
            {shortcut && (
              <span className="hint" aria-hidden>
                {shortcut}
              </span>
            )}
          </button>
        ))}
      </div>
    </div>,
    document.body,
  );
}
