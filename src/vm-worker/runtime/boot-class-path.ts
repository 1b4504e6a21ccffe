import { packageOf } from "../../classfile/descriptors.ts";
import { FileType, fileType } from "../host/file-system.ts";
import { readFile, resolvePath, statIfPresent } from "../host/files.ts";
import { shippedClasses } from "../host/image-file-system.ts";
import { classFilesIn } from "../host/jar-classes.ts";
import { JImage } from "../host/jimage.ts";
import type { Vm } from "../vm.ts";
import { BOOT_LOADER } from "./java-class.ts";

const SHIPPED = /^(sun\/hotspot|jdk\/test\/whitebox|nsk\/share)\//;
/** What Java agents need. It stands for a part of the JDK, so no class path hides it. */
const FOR_AGENTS = /^(vitrine\/instrument|com\/sun\/tools\/attach)\//;

type Archive = (path: string) => Uint8Array | undefined;

export interface ClassSource {
  readonly bytes: Uint8Array;
  /** A `jrt:` URL, or the entry of the class path. */
  readonly origin: string;
}

/** Where the boot loader looks: the image's boot modules, then `-Xbootclasspath/a:`, then the shipped classes. */
export class BootClassPath {
  readonly image: JImage;
  /** What Java agents have added. */
  readonly appended: string[];
  private readonly vm: Vm;
  private readonly archives = new Map<string, Archive>();

  constructor(vm: Vm) {
    this.vm = vm;
    this.appended = vm.saved<string[]>("bootClassPath.appended", Array);
    this.image = new JImage(vm.host.files, `${vm.host.javaHome}/lib/modules`);
  }

  find(name: string): ClassSource | undefined {
    const { modules, options } = this.vm;
    const module = modules.hasBase ? modules.ofPackage(BOOT_LOADER, packageOf(name))?.name : "java.base";
    if (module !== undefined) {
      const bytes = this.image.findResource(module, `${name}.class`);
      return bytes && { bytes, origin: `jrt:/${module}` };
    }
    for (const origin of [...options.bootClassPath, ...this.appended]) {
      const bytes = this.read(origin, `${name}.class`);
      if (bytes) return { bytes, origin };
    }
    const bytes = SHIPPED.test(name) || FOR_AGENTS.test(name) ? this.read(shippedClasses, `${name}.class`) : undefined;
    return bytes && !this.yieldsToClassPath(name) ? { bytes, origin: shippedClasses } : undefined;
  }

  /** Of a JAR it unpacks this entry alone, as few are asked for and the JAR may be large. */
  onClassPath(name: string): Uint8Array | undefined {
    const { files, unzip } = this.vm.host;
    const path = `${name}.class`;
    for (const origin of this.vm.options.classPath.split(":")) {
      const bytes = this.read(origin, path, (jar) => classFilesIn(unzip, readFile(files, jar), path)?.[path]);
      if (bytes) return bytes;
    }
    return undefined;
  }

  /** A program's own class of that name is not hidden, unless it is WhiteBox's and could then bind no native. */
  private yieldsToClassPath(name: string): boolean {
    if (FOR_AGENTS.test(name) || (this.vm.options.whiteBoxApi && !name.startsWith("nsk/"))) return false;
    return this.onClassPath(name) !== undefined;
  }

  private read(origin: string, path: string, inJar = (jar: string) => this.archive(jar)(path)): Uint8Array | undefined {
    const { files, workingDirectory } = this.vm.host;
    const entry = resolvePath(workingDirectory, origin);
    const status = statIfPresent(files, entry);
    if (status === undefined) return undefined;
    if (fileType(status) === FileType.directory) {
      return statIfPresent(files, `${entry}/${path}`) && readFile(files, `${entry}/${path}`);
    }
    return inJar(entry);
  }

  private archive(entry: string): Archive {
    const archive = this.archives.get(entry) ?? this.open(entry);
    this.archives.set(entry, archive);
    return archive;
  }

  /** As on any class path, a file that is no JAR holds no class, and a damaged entry hides no other. */
  private open(entry: string): Archive {
    const { files, unzip } = this.vm.host;
    const jar = readFile(files, entry);
    const all = classFilesIn(unzip, jar);
    return (path) => (all ?? classFilesIn(unzip, jar, path))?.[path];
  }
}
