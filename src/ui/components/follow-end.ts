/** Tells whether a growing view should keep to its end: it does, until the user scrolls away from there. */
export function watchEnd(scroller: HTMLElement): { following: boolean } {
  const end = { following: true };
  let lastTop = 0;
  scroller.addEventListener("scroll", () => {
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    if (scrollHeight - scrollTop - clientHeight < 24) end.following = true;
    else if (scrollTop < lastTop) end.following = false;
    lastTop = scrollTop;
  });
  return end;
}
