const QUALIFIERS = [/^(a|alpha)$/, /^(b|beta)$/, /^(m|milestone)$/, /^(rc|cr)$/, /^snapshot$/];

/** Numbers are themselves, and what comes before a release is negative. */
function partsOf(version: string): number[] {
  return (version.toLowerCase().match(/\d+|[a-z]+/g) ?? []).map((part) => {
    const rank = QUALIFIERS.findIndex((qualifier) => qualifier.test(part));
    return rank >= 0 ? rank - QUALIFIERS.length : Number(part) || 0;
  });
}

export function compareVersions(a: string, b: string): number {
  const [left, right] = [partsOf(a), partsOf(b)];
  const differences = [...left, ...right].map((_, i) => (left[i] ?? 0) - (right[i] ?? 0));
  return differences.find((difference) => difference !== 0) ?? 0;
}

/** Maven's `[1.0,2.0)`, Gradle's `1.+`, and their words for the latest. */
export const isRange = (version: string): boolean => /^[[(]|\+$|^(LATEST|RELEASE|latest\.\w+)$/.test(version);

export function isInRange(version: string, range: string): boolean {
  if (!/^[[(]/.test(range)) return !range.endsWith("+") || version.startsWith(range.slice(0, -1));
  return [...range.matchAll(/([[(])([^,\])]*)(?:,([^\])]*))?([\])])/g)].some(([, open, low, high = low, close]) => {
    const above = low.trim() === "" ? 1 : compareVersions(version, low);
    const below = high.trim() === "" ? 1 : compareVersions(high, version);
    return above >= (open === "[" ? 0 : 1) && below >= (close === "]" ? 0 : 1);
  });
}
