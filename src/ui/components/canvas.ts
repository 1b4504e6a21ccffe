/** The colour of a CSS variable, as it is in the present theme. */
export type Palette = (variable: string) => string;

/** Clears a canvas, and sets it up to be drawn on in CSS pixels. */
export function prepareCanvas(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
  fontSize: number,
): { context: CanvasRenderingContext2D; colour: Palette } | undefined {
  const context = canvas.getContext("2d");
  if (!context) return undefined;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = `${fontSize}px ${getComputedStyle(canvas).fontFamily}`;
  context.textBaseline = "middle";
  return { context, colour: palette(canvas) };
}

/** A canvas cannot read `light-dark()`, so the element resolves each colour. */
function palette(element: HTMLElement): Palette {
  const known = new Map<string, string>();
  return (variable) => {
    if (!known.has(variable)) {
      element.style.color = `var(${variable})`;
      known.set(variable, getComputedStyle(element).color);
    }
    return known.get(variable) ?? "";
  };
}
