import { readClassFile } from "../src/classfile/reader.ts";
import { Access } from "../src/classfile/types.ts";
import { openImage } from "../src/cli/host/node-image.ts";
import { javaHome } from "../src/vm-worker/host/image-file-system.ts";
import { DEFAULT_RELEASE } from "../src/vm-worker/host/java-release.ts";
import { JImage } from "../src/vm-worker/host/jimage.ts";
import { INTRINSICS } from "../src/vm-worker/interpreter/intrinsics/index.ts";
import { findNativeTable } from "../src/vm-worker/natives/index.ts";
import { omissionOf } from "../src/vm-worker/natives/omissions.ts";
import { RELEASES } from "../src/vm-worker/releases/index.ts";

export const IMPLEMENTED = "implemented";
export const UNEXPLAINED = "UNEXPLAINED";

export interface NativeMethod {
  readonly module: string;
  /** As in `java/lang/Object.wait(J)V`. */
  readonly name: string;
  /** `IMPLEMENTED`, the reason why not, or `UNEXPLAINED`. */
  readonly status: string;
}

/** Every native method of a release's image. */
export function nativeMethods(release = DEFAULT_RELEASE): NativeMethod[] {
  const image = new JImage(openImage(release), `${javaHome}/lib/modules`);
  const found = [...image.entries()].flatMap((entry) => {
    const [, module, path] = /^\/(?!modules\/|packages\/)([^/]+)\/(.*\.class)$/.exec(entry.name) ?? [];
    const bytes = module && image.findResource(module, path);
    if (!bytes) return [];
    const { name: className, methods } = readClassFile(bytes);
    return methods
      .filter(({ accessFlags }) => accessFlags & Access.NATIVE)
      .map(({ accessFlags, name, descriptor }) => {
        const declaration = `${accessFlags & Access.STATIC ? "static " : ""}${name}${descriptor}`;
        const isImplemented =
          INTRINSICS[className]?.[name + descriptor] !== undefined ||
          findNativeTable(RELEASES[release], className, declaration);
        const status = isImplemented ? IMPLEMENTED : (omissionOf(className, name)?.reason ?? UNEXPLAINED);
        return { module, name: `${className}.${name}${descriptor}`, status };
      });
  });
  return found.sort((a, b) => a.module.localeCompare(b.module) || a.name.localeCompare(b.name));
}
