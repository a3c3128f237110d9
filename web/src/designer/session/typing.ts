/** Whether keys that are pressed in this element make text. */
export function takesText(element: EventTarget | null): boolean {
  return (
    element instanceof HTMLElement &&
    (element.isContentEditable || element.matches("textarea, input:not([type=checkbox], [type=radio])"))
  );
}
