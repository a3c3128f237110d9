import "./ui/theme.css";
import "./ui/ui.css";
import { createRoot } from "react-dom/client";
import { App } from "./shell/App";

const root = document.getElementById("root");
if (root) {
  createRoot(root).render(<App />);
}
