import { Monitor, Moon, Sun } from "lucide-react";
import { useLayoutEffect, useState } from "react";

const KEY = "braid-theme";

const THEMES = {
  system: { label: "System", Icon: Monitor, next: "light" },
  light: { label: "Light", Icon: Sun, next: "dark" },
  dark: { label: "Dark", Icon: Moon, next: "system" },
} as const;

function storedTheme(): keyof typeof THEMES {
  const stored = localStorage.getItem(KEY);
  return stored === "light" || stored === "dark" ? stored : "system";
}

export function ThemeSwitch() {
  const [theme, setTheme] = useState(storedTheme);
  const { label, Icon, next } = THEMES[theme];

  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);

  function change() {
    setTheme(next);
    localStorage.setItem(KEY, next);
  }

  return (
    <button
      type="button"
      className="navigation-item"
      aria-label={`Theme: ${label}`}
      title={`Switch to the ${next} theme`}
      onClick={change}
    >
      <Icon size={18} aria-hidden />
      {label}
    </button>
  );
}
