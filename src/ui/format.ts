export function formatBytes(bytes: number): string {
  if (bytes < 1024) return formatCount(bytes, "byte");
  const [size, unit] = bytes < 2 ** 20 ? [bytes / 1024, "KB"] : [bytes / 2 ** 20, "MB"];
  return `${size.toFixed(size < 100 ? 1 : 0)} ${unit}`;
}

export function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? singular : plural}`;
}

export function formatDuration(ms: number): string {
  if (ms < 1) return `${Math.round(ms * 1000)} µs`;
  return ms < 10_000 ? `${ms.toFixed(ms < 1000 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

/** `shop.Cart$Item` gives `Cart$Item`. */
export function withoutPackage(className: string): string {
  return className.slice(className.lastIndexOf(".") + 1);
}

const PRIMITIVES: Record<string, string> = {
  B: "byte",
  C: "char",
  D: "double",
  F: "float",
  I: "int",
  J: "long",
  S: "short",
  Z: "boolean",
};

/** `(I[Ljava/lang/String;)V` gives `(int, String[])`. */
export function formatParameters(descriptor: string): string {
  const types = descriptor.slice(0, descriptor.indexOf(")")).matchAll(/(\[*)(?:L(?:[^;]*\/)?([^;]*);|([A-Z]))/g);
  const names = [...types].map(([, array, name, letter]) => (name ?? PRIMITIVES[letter]) + "[]".repeat(array.length));
  return `(${names.join(", ")})`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message || error.name : String(error);
}
