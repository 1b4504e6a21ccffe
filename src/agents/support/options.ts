/** Splits `a=1,flag,b=x+y`. A name without `=` has the value undefined. What is not `known` is an error that names it. */
export function parseOptions(text: string, known: readonly string[]): [name: string, value: string | undefined][] {
  const items = text.split(",").filter((item) => item !== "");
  return items.map((item) => {
    const [name, ...rest] = item.split("=");
    if (!known.includes(name)) throw new Error(`There is no option "${name}". The options: ${known.join(", ")}.`);
    return [name, rest.length === 0 ? undefined : rest.join("=")];
  });
}

export function requireValue(name: string, value: string | undefined): string {
  if (!value) throw new Error(`The option "${name}" needs a value.`);
  return value;
}
