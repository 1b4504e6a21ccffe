/** Scrolls just far enough to show an element. `scrollIntoView` would also scroll a page that embeds this one. */
export function scrollTo(scroller: Element | null | undefined, element: Element | null | undefined): void {
  if (!scroller || !element) return;
  const [view, box] = [scroller.getBoundingClientRect(), element.getBoundingClientRect()];
  scroller.scrollBy(
    Math.min(box.left - view.left, Math.max(box.right - view.right, 0)),
    Math.min(box.top - view.top, Math.max(box.bottom - view.bottom, 0)),
  );
}
