import { unzipSync } from "fflate";
import { binaryName } from "../../classfile/descriptors.ts";
import { readClassFile } from "../../classfile/reader.ts";
import { ClassFormatError } from "../../classfile/types.ts";
import { classFilesIn } from "../host/jar-classes.ts";
import type { JavaRelease } from "../host/java-release.ts";
import { mainLine } from "./result.ts";

/** The classes of a JAR that can be launched, for one whose manifest names none. */
export function mainClassesIn(jar: Uint8Array, release: JavaRelease): string[] {
  const classes = classFilesIn(unzipSync, jar) ?? {};
  return Object.entries(classes).flatMap(([path, bytes]) => {
    try {
      const classFile = readClassFile(bytes);
      // Under another path, as in `META-INF/versions`, no loader finds it by its name.
      return path === `${classFile.name}.class` && mainLine(classFile, release) !== undefined
        ? binaryName(classFile.name)
        : [];
    } catch (error) {
      if (error instanceof ClassFormatError) return [];
      throw error;
    }
  });
}
