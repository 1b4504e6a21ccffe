/**
 * Browsers draw a focus ring when a script moves the focus, as tabs and editors do on a click. This tells the styles
 * whether the pointer was used last.
 */
export function followInputKind(): void {
  const mark = ({ type }: Event): unknown => document.body.classList.toggle("pointing", type === "pointerdown");
  for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, mark, { capture: true });
}
