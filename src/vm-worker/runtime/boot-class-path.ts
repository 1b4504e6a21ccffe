import { packageOf } from "../../classfile/descriptors.ts";
import { FileType, fileType } from "../host/file-system.ts";
import { readFile, resolvePath, statIfPresent } from "../host/files.ts";
import { JImage } from "../host/jimage.ts";
import type { Vm } from "../vm.ts";
import { BOOT_LOADER } from "./java-class.ts";

export interface ClassSource {
  readonly bytes: Uint8Array;
  /** A `jrt:` URL, or the entry of the class path. */
  readonly origin: string;
}

/** Where the boot loader looks: the image's boot modules, then `-Xbootclasspath/a:`. */
export class BootClassPath {
  readonly image: JImage;
  private readonly vm: Vm;
  private readonly archives = new Map<string, Record<string, Uint8Array | undefined>>();

  constructor(vm: Vm) {
    this.vm = vm;
    this.image = new JImage(vm.host.files, `${vm.host.javaHome}/lib/modules`);
  }

  find(name: string): ClassSource | undefined {
    const { modules, options } = this.vm;
    const module = modules.hasBase ? modules.ofPackage(BOOT_LOADER, packageOf(name))?.name : "java.base";
    if (module !== undefined) {
      const bytes = this.image.findResource(module, `${name}.class`);
      return bytes && { bytes, origin: `jrt:/${module}` };
    }
    for (const origin of options.bootClassPath) {
      const bytes = this.read(resolvePath(this.vm.host.workingDirectory, origin), `${name}.class`);
      if (bytes) return { bytes, origin };
    }
    return undefined;
  }

  private read(entry: string, path: string): Uint8Array | undefined {
    const { files } = this.vm.host;
    const status = statIfPresent(files, entry);
    if (status === undefined) return undefined;
    if (fileType(status) === FileType.directory) {
      return statIfPresent(files, `${entry}/${path}`) && readFile(files, `${entry}/${path}`);
    }
    const archive = this.archives.get(entry) ?? this.vm.host.unzip(readFile(files, entry));
    this.archives.set(entry, archive);
    return archive[path];
  }
}
