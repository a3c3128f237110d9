import { Component, type ReactNode } from "react";
import { messageOf } from "../api/client";
import { Button } from "../ui/Button";
import { Notice } from "../ui/Notice";

/** Keeps a part that cannot be drawn, or whose code could not be fetched, from blanking the whole page. */
export class FaultBoundary extends Component<{ children: ReactNode }, { fault?: string }> {
  state: { fault?: string } = {};

  static getDerivedStateFromError(failure: unknown) {
    return { fault: messageOf(failure) };
  }

  render() {
    if (this.state.fault === undefined) {
      return this.props.children;
    }
    return (
      <div className="shell-message stack">
        <Notice tone="danger">This could not be shown: {this.state.fault}</Notice>
        <Button onClick={() => location.reload()}>Reload</Button>
      </div>
    );
  }
}
