/** A test for binary names. A pattern is such a name (`shop.Cart$Item`), or a prefix ending in `*` (`shop.*`). */
export function classMatcher(patterns: string | readonly string[]): (name: string) => boolean {
  const all = typeof patterns === "string" ? [patterns] : patterns;
  const prefixes = all.filter((pattern) => pattern.endsWith("*")).map((pattern) => pattern.slice(0, -1));
  const names = new Set(all);
  return (name) => names.has(name) || prefixes.some((prefix) => name.startsWith(prefix));
}
