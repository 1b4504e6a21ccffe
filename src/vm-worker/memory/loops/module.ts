import { encodeModule, type ModuleParts } from "../../wasm/module.ts";
import type { Memory } from "../memory.ts";

type Functions = Record<string, (address: number) => number | undefined>;

/** Gives a function that makes an instance for one memory. The module is built when the first is needed. */
export function loopsOf<Client extends object, Exports>(
  parts: () => ModuleParts,
): (memory: Memory, client: Client | undefined) => Exports {
  let built: { module: WebAssembly.Module; names: string[] } | undefined;
  const instances = new WeakMap<Memory, { client: Client | undefined; exports?: Exports }>();
  const instantiate = (memory: Memory, instance: { client: Client | undefined }): Exports => {
    if (built === undefined) {
      const made = parts();
      const names = made.imports?.map(({ name }) => name) ?? [];
      built = { module: new WebAssembly.Module(encodeModule(made)), names };
    }
    const imports = built.names.map((name) => [
      name,
      (address: number) => (instance.client as Functions)[name](address),
    ]);
    const vm = { memory: memory.wasm, ...Object.fromEntries(imports) };
    return new WebAssembly.Instance(built.module, { vm }).exports as Exports;
  };
  // The instance calls whoever has asked for it last. A pass that leads to no call needs no client.
  return (memory, client) => {
    const instance = instances.get(memory) ?? { client };
    instances.set(memory, instance);
    instance.client = client;
    instance.exports ??= instantiate(memory, instance);
    return instance.exports;
  };
}
