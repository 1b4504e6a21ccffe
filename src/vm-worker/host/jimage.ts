import type { FileSystem, OpenFile } from "./file-system.ts";
import { readRange } from "./files.ts";
import { ImageError } from "./image-file-system.ts";

/** A resource's bytes in the image file. */
export interface JImageEntry {
  /** As in `/java.base/java/lang/Object.class`. */
  readonly name: string;
  readonly position: number;
  readonly size: number;
}

const magic = 0xcafedada;
const supportedVersion = 0x0001_0000;
const headerSize = 28;
const hashMultiplier = 0x01000193;

/** The attributes of a location, which is a resource's record in the index. */
const Attribute = { end: 0, module: 1, parent: 2, base: 3, extension: 4, offset: 5, compressed: 6, size: 7 } as const;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/**
 * Reads `lib/modules`, the JDK's container of classes and resources. Its index is a perfect hash table from names to
 * locations; after the index come the resources.
 */
export class JImage {
  /** The length of the index, with which the file begins. */
  readonly indexSize: number;
  readonly #file: OpenFile;
  readonly #redirects: Int32Array;
  readonly #locationOffsets: Uint32Array;
  readonly #locations: Uint8Array;
  readonly #strings: Uint8Array;
  readonly #packageModules = new Map<string, string | undefined>();

  constructor(files: FileSystem, path: string) {
    this.#file = files.open(path, { read: true });
    const header = new Uint32Array(headerSize / 4);
    this.#file.read(new Uint8Array(header.buffer), 0);
    const [foundMagic, version, , , slots, locationsSize, stringsSize] = header;
    if (foundMagic !== magic || version !== supportedVersion) {
      throw new ImageError(`${path} is not a little-endian jimage file of version 1.0.`);
    }
    const locationsStart = headerSize + 8 * slots;
    this.indexSize = locationsStart + locationsSize + stringsSize;
    const index = readRange(this.#file, 0, this.indexSize);
    this.#redirects = new Int32Array(index.buffer, headerSize, slots);
    this.#locationOffsets = new Uint32Array(index.buffer, headerSize + 4 * slots, slots);
    this.#locations = index.subarray(locationsStart, locationsStart + locationsSize);
    this.#strings = index.subarray(locationsStart + locationsSize);
  }

  /** Finds a class such as `java/lang/Object` in whichever module holds its package. */
  findClass(internalName: string): { bytes: Uint8Array; module: string } | undefined {
    const module = this.moduleOfPackage(internalName.slice(0, Math.max(0, internalName.lastIndexOf("/"))));
    if (module === undefined) return undefined;
    const bytes = this.findResource(module, `${internalName}.class`);
    return bytes && { bytes, module };
  }

  findResource(module: string, path: string): Uint8Array | undefined {
    const entry = this.find(`/${module}/${path}`);
    return entry && readRange(this.#file, entry.position, entry.size);
  }

  /** The module that holds a package such as `java/lang`. */
  moduleOfPackage(internalName: string): string | undefined {
    if (!this.#packageModules.has(internalName)) this.#packageModules.set(internalName, this.#findModule(internalName));
    return this.#packageModules.get(internalName);
  }

  find(name: string): JImageEntry | undefined {
    const bytes = encoder.encode(name);
    const slots = this.#redirects.length;
    // A redirect is the slot itself (negated), or the seed of a second hash that tells colliding names apart.
    const redirect = this.#redirects[hash(bytes, hashMultiplier) % slots];
    if (redirect === 0) return undefined;
    const entry = this.#entry(redirect < 0 ? -1 - redirect : hash(bytes, redirect) % slots);
    // The table gives some slot for any name.
    return entry.name === name ? entry : undefined;
  }

  *entries(): Generator<JImageEntry> {
    for (let slot = 0; slot < this.#redirects.length; slot++) yield this.#entry(slot);
  }

  close(): void {
    this.#file.close();
  }

  #findModule(packageName: string): string | undefined {
    if (packageName.includes(".")) return undefined;
    const entry = this.find(`/packages/${packageName.replaceAll("/", ".")}`);
    if (!entry) return undefined;
    // Pairs of (is empty, module name): a module that only has packages below this one is listed as empty.
    const pairs = new Uint32Array(readRange(this.#file, entry.position, entry.size).buffer);
    for (let i = 0; i < pairs.length; i += 2) if (pairs[i] === 0) return this.#string(pairs[i + 1]);
    return undefined;
  }

  #entry(slot: number): JImageEntry {
    const values = [0, 0, 0, 0, 0, 0, 0, 0];
    // Each attribute is a byte with its kind and its length less one, then its value, big-endian.
    for (let at = this.#locationOffsets[slot]; this.#locations[at] >> 3 !== Attribute.end; ) {
      const tag = this.#locations[at++];
      for (let left = tag & 7; left >= 0; left--) values[tag >> 3] = values[tag >> 3] * 256 + this.#locations[at++];
    }
    const module = this.#string(values[Attribute.module]);
    const parent = this.#string(values[Attribute.parent]);
    const base = this.#string(values[Attribute.base]);
    const extension = this.#string(values[Attribute.extension]);
    const name = `${module && `/${module}/`}${parent && `${parent}/`}${base}${extension && `.${extension}`}`;
    if (values[Attribute.compressed] !== 0) throw new ImageError(`${name} was compressed by jlink --compress.`);
    return { name, position: this.indexSize + values[Attribute.offset], size: values[Attribute.size] };
  }

  #string(offset: number): string {
    return decoder.decode(this.#strings.subarray(offset, this.#strings.indexOf(0, offset)));
  }
}

function hash(bytes: Uint8Array, seed: number): number {
  let value = seed;
  for (let i = 0; i < bytes.length; i++) value = Math.imul(value, hashMultiplier) ^ bytes[i];
  return value & 0x7fffffff;
}
