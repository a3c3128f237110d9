import { Background, ReactFlow, useReactFlow, type Connection, type Edge } from "@xyflow/react";
import "@xyflow/react/base.css";
import { useCallback, useRef, useState, type DragEvent, type MouseEvent as ReactMouseEvent } from "react";
import { NODE_WIDTH } from "../document/layout";
import { wouldLoop } from "../document/ports";
import { useSession } from "../session/context";
import { CountedEdge } from "./CountedEdge";
import "./graph.css";
import { GraphMenu, type MenuRequest } from "./GraphMenu";
import { NodeCard } from "./NodeCard";
import { draggedNodeType, isNodeDrag } from "./nodeDrag";
import { Uploads } from "./Uploads";
import { useFlowElements } from "./useFlowElements";
import { FIT, useKeepInView } from "./useKeepInView";
import { ViewControls } from "./ViewControls";
import { Welcome } from "./Welcome";

const NODE_TYPES = { card: NodeCard };
const EDGE_TYPES = { counted: CountedEdge };
const MULTIPLE_SELECTION_KEYS = ["Shift", "Control", "Meta"];
const RIGHT_BUTTON = 2;

export function Graph() {
  const { editor, store } = useSession();
  const { screenToFlowPosition } = useReactFlow();
  const { nodes, edges, sizes, onNodesChange, onEdgesChange } = useFlowElements();
  const frame = useRef<HTMLElement>(null);
  const leaveViewAlone = useKeepInView(frame, sizes);
  const [menu, setMenu] = useState<MenuRequest>();

  const onConnect = useCallback(
    ({ source, sourceHandle, target, targetHandle }: Connection) =>
      editor.connect({ from: source, fromPort: sourceHandle ?? "out", to: target, toPort: targetHandle ?? "in" }),
    [editor],
  );
  const isValidConnection = useCallback(
    ({ source, target }: Connection | Edge) => !wouldLoop(store.getState().history.present, source, target),
    [store],
  );

  function openMenu(event: ReactMouseEvent | MouseEvent, on: MenuRequest["on"], id?: string) {
    event.preventDefault();
    // With Shift, a right click selects, which the node has seen to.
    if (on === "node" && event.shiftKey && event.button === RIGHT_BUTTON) {
      return;
    }
    if (id !== undefined && !store.getState().selection.includes(id)) {
      editor.select([id]);
    }
    setMenu({ on, id, at: { x: event.clientX, y: event.clientY } });
  }

  function onDrop(event: DragEvent) {
    const type = draggedNodeType(event);
    if (type) {
      event.preventDefault();
      const { x, y } = screenToFlowPosition({ x: event.clientX, y: event.clientY });
      leaveViewAlone();
      editor.add(type, { x: x - NODE_WIDTH / 2, y: y - 24 });
    }
  }

  return (
    <section
      ref={frame}
      className="graph"
      aria-label="Graph"
      onDragOver={(event) => isNodeDrag(event) && event.preventDefault()}
      onDrop={onDrop}
    >
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        onNodesChange={onNodesChange}
        onEdgesChange={onEdgesChange}
        onConnect={onConnect}
        isValidConnection={isValidConnection}
        onConnectStart={() => editor.dismissRefusal()}
        onPaneClick={() => editor.dismissRefusal()}
        onMoveStart={(event) => event && leaveViewAlone()}
        onPaneContextMenu={(event) => openMenu(event, "background")}
        onNodeContextMenu={(event, { id }) =>
          event.currentTarget.contains(event.target as Node) && openMenu(event, "node", id)
        }
        onEdgeContextMenu={(event, { id }) => openMenu(event, "edge", id)}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        multiSelectionKeyCode={MULTIPLE_SELECTION_KEYS}
        selectNodesOnDrag={false}
        elevateEdgesOnSelect={false}
        zoomOnDoubleClick={false}
        connectionRadius={28}
        minZoom={FIT.minZoom}
        maxZoom={1.75}
      >
        <Background gap={20} size={1.2} />
      </ReactFlow>
      {nodes.length === 0 ? <Welcome /> : <ViewControls onUse={leaveViewAlone} />}
      <Uploads />
      {menu && <GraphMenu request={menu} onClose={() => setMenu(undefined)} />}
    </section>
  );
}
